"""Reads YAML files field by field, and gathers every mistake on the way."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from gpulecture.problems import InputError, Place, Problem
from gpulecture.storyboard.paths import is_inside, shown
from gpulecture.storyboard.yaml.composing import repeated_key
from gpulecture.storyboard.yaml.decoding import read_text
from gpulecture.storyboard.yaml.nodes import Items, Scalar, Table, Value
from gpulecture.storyboard.yaml.syntax import parse
from gpumodel.errors import suggestion

FORMAT = "1"
MAX_TEXT = 2000
MAX_MISTAKES = 200


def known_name(typed: str, names: Iterable[str]) -> str | None:
    """The name that was meant, whatever its letter case and whether `-`, `_` or a space joins its words."""
    names = list(names)
    if typed in names:
        return typed
    folded = _folded(typed)
    return next((name for name in names if _folded(name) == folded), None)


@lru_cache(maxsize=4096)
def _folded(name: str) -> str:
    return "_".join(name.casefold().translate(dict.fromkeys(map(ord, "-‐‑–—"), "_")).split())


class Reader:
    """Each method notes a mistake in `problems` and returns something harmless, so reading goes on.

    None stands for a value that is absent, or that has been reported already.
    """

    def __init__(self) -> None:
        self.problems: list[Problem] = []

    def error(self, place: Place, message: str) -> None:
        self.problems.append(Problem(place, message))
        stop_if_too_many(self.problems)

    def warn(self, place: Place, message: str) -> None:
        self.problems.append(Problem(place, message, "warning"))

    @property
    def has_errors(self) -> bool:
        return any(problem.severity == "error" for problem in self.problems)

    def raise_errors(self) -> None:
        """Raise `InputError` with all the problems so far, if any is an error."""
        if self.has_errors:
            raise InputError(*in_reading_order(self.problems))

    def file(self, path: Path, inside: Path | None = None) -> Value | None:
        """A file's content. With `inside`, it must lie in that folder once links are followed."""
        name = shown(path)
        if inside is not None and not is_inside(path, inside):
            self.error(Place(name), "This leads outside the storyboard's folder. Copy the file into it.")
            return None
        if inside is not None and path.exists() and not path.is_file():
            self.error(Place(name), "This is not an ordinary file.")
            return None
        try:
            return parse(read_text(path, name, self.problems), name, self.problems)
        except InputError as error:
            self.problems += error.problems
            return None

    def table(
        self,
        value: Value | None,
        what: str,
        keys: Collection[str] | None = None,
        required: Iterable[str] = (),
    ) -> dict[str, Value]:
        """The entries of `what`, such as "a beat". With `keys`, others are refused and spelling is evened."""
        if value is None:
            return {}
        if isinstance(value, Scalar) and not value.text:
            value = Table({}, {}, value.place)
        if not isinstance(value, Table):
            example = next(iter(required), None) or next(iter(keys or ()), "name")
            self.error(value.place, f"Write {what} as `key: value` lines, such as `{example}: ...`.")
            return {}
        if keys is None:
            return dict(value.entries)
        entries: dict[str, Value] = {}
        places: dict[str, Place] = {}
        hints = ""
        for typed, entry in value.entries.items():
            place = value.key_places[typed]
            if (key := known_name(typed, keys)) is None:
                hints += (hint := suggestion(typed, keys))
                self.error(place, f"Unknown key `{typed}` in {what}. {hint}")
            elif key in entries:
                self.problems.append(repeated_key(key, places[key], place))
            else:
                entries[key], places[key] = entry, place
        for key in required:
            if key not in entries and f"`{key}`" not in hints:
                self.error(value.place, f"`{key}:` is missing from {what}. Add it.")
        return entries

    def items(self, value: Value | None, what: str) -> tuple[Value, ...]:
        if isinstance(value, Items):
            return value.items
        if value is not None:
            self.error(value.place, f"Write {what} as a list, with `- ` before each item.")
        return ()

    def scalar(self, value: Value | None, what: str, *, may_be_empty: bool = False) -> Scalar | None:
        if value is None:
            return None
        if not isinstance(value, Scalar):
            found = "a list" if isinstance(value, Items) else "keys"
            self.error(
                value.place, f"{what} takes one value, but YAML reads {found} here. Put text in quotes."
            )
            return None
        if len(value.text) > MAX_TEXT:
            self.error(value.place, f"{what} may have at most {MAX_TEXT:,} characters. Shorten or split it.")
            return None
        if not value.text and not may_be_empty:
            if not any(problem.place == value.place for problem in self.problems[-100:]):
                self.error(value.place, f"{what} is empty. Give it a value, or remove the line.")
            return None
        return value

    def text(self, value: Value | None, what: str, default: str = "") -> str:
        scalar = self.prose(value, what)
        return default if scalar is None else scalar.text

    def prose(self, value: Value | None, what: str, *, may_be_empty: bool = False) -> Scalar | None:
        """Words for people, where what YAML takes for a comment may be the rest of the sentence."""
        scalar = self.scalar(value, what, may_be_empty=may_be_empty)
        if scalar is not None and scalar.comment:
            message = (
                f'YAML cuts this text at `#`. To keep it all, use quotes: "{scalar.text}{scalar.comment}"'
            )
            if scalar.comment.lstrip()[1:2].strip():
                self.error(scalar.place, f"{message} For a comment, put a space after `#`.")
            elif scalar.comment.startswith(" #") and scalar.text[-1] not in ".!?":
                self.warn(scalar.place, f"{message} For a comment, put two spaces before `#`.")
        return scalar

    def choice(self, value: Value | None, what: str, names: Collection[str]) -> str | None:
        """One of `names`; `what` is a noun such as "scene"."""
        scalar = self.scalar(value, f"The {what}")
        if scalar is None:
            return None
        name = known_name(scalar.text, names)
        if name is None:
            self.error(scalar.place, f"Unknown {what} `{scalar.text}`. {suggestion(scalar.text, names)}")
        return name

    def format(self, value: Value | None) -> None:
        """Checks a file's `format:`, where it has one."""
        scalar = self.scalar(value, "`format`")
        if scalar is not None and scalar.text not in (FORMAT, f"{FORMAT}.0"):
            message = f"This gpulecture reads `format: {FORMAT}`, not `{scalar.text}`. Mend it, or upgrade."
            self.error(scalar.place, message)


def stop_if_too_many(problems: Sequence[Problem]) -> None:
    """Each hint takes a search, and nobody reads thousands of them."""
    if len(problems) <= MAX_MISTAKES:
        return
    errors = [problem for problem in problems if problem.severity == "error"]
    if len(errors) > MAX_MISTAKES:
        message = f"Reading stops after {MAX_MISTAKES} mistakes. Mend those, and run it again."
        last = Problem(errors[MAX_MISTAKES].place, message)
        raise InputError(*in_reading_order(errors[:MAX_MISTAKES]), last)


def in_reading_order(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    """Each problem once, file by file and line by line."""
    unique = list(dict.fromkeys(problems))
    files = list(dict.fromkeys(problem.place.file for problem in unique))
    return tuple(
        sorted(unique, key=lambda problem: (files.index(problem.place.file), problem.place.line or 0))
    )
