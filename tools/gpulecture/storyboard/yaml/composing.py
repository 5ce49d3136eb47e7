"""Builds located values from PyYAML's events, and catches what YAML would lose without a word."""

import re

import yaml

from gpulecture.problems import InputError, Place, Problem
from gpulecture.storyboard.yaml.decoding import control_character
from gpulecture.storyboard.yaml.nodes import Items, Scalar, Table, Value

MAX_DEPTH = 20
MAX_VALUES = 50_000
MAX_CHARACTERS = 2_000_000

_LOOK_AHEAD = 2000
_LOADER = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
_PASTED_QUOTES = re.compile(r"[“„”]([^“„”]*)[”“]|‘([^‘]*)’")


class Composer:
    """Reads one text. An alias counts as all that it stands for, so the limits bound later work too."""

    def __init__(self, text: str, name: str) -> None:
        self.problems: list[Problem] = []
        self._name = name
        self._lines = text.split("\n")
        self._events = yaml.parse(text, Loader=_LOADER)
        self._anchors: dict[str, tuple[Value, int, int]] = {}
        self._unused: dict[str, Place] = {}
        self._values = self._characters = 0

    def document(self) -> Value:
        """Raises `yaml.MarkedYAMLError` for bad syntax, and `InputError` past a limit."""
        roots = [
            self._value(next(self._events), 0, inline=False)
            for event in self._events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
        roots = [root for root in roots if not isinstance(root, Scalar) or root.text]
        for extra in roots[1:]:
            self._error(extra.place, "A second YAML document starts here. Remove the `---` above it.")
        for anchor, place in self._unused.items():
            message = f"YAML reads `&{anchor}` as an anchor, and nothing uses it. If it is text, use quotes."
            self.problems.append(Problem(place, message, "warning"))
        return roots[0] if roots else Scalar("", Place(self._name, 1))

    def _error(self, place: Place, message: str) -> None:
        self.problems.append(Problem(place, message))

    def _count(self, values: int, characters: int, place: Place) -> None:
        self._values += values
        self._characters += characters
        if self._values > MAX_VALUES or self._characters > MAX_CHARACTERS:
            limits = f"{MAX_VALUES:,} values and {MAX_CHARACTERS:,} characters"
            raise InputError(Problem(place, f"A file may hold at most {limits}, aliases included. Split it."))

    def _value(self, event: yaml.Event, depth: int, *, inline: bool) -> Value:
        assert isinstance(event, yaml.NodeEvent) and event.start_mark is not None
        place = Place(self._name, event.start_mark.line + 1)
        if depth > MAX_DEPTH:
            raise InputError(Problem(place, f"Values may be nested at most {MAX_DEPTH} deep."))
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), place)
        if (tag := getattr(event, "tag", None)) and tag != "tag:yaml.org,2002:str":
            self._error(place, "YAML reads a leading `!` as a tag. Remove it, or put the text in quotes.")
        values, characters = self._values, self._characters
        self._count(1, len(getattr(event, "value", "")), place)
        value: Value
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event, place, inline)
        else:
            assert isinstance(event, yaml.CollectionStartEvent)
            children = []
            while not isinstance(child := next(self._events), yaml.CollectionEndEvent):
                children.append(self._value(child, depth + 1, inline=bool(event.flow_style)))
            if isinstance(event, yaml.SequenceStartEvent):
                value = Items(tuple(children), place)
            else:
                value = self._table(children, place, inline=bool(event.flow_style))
        if event.anchor:
            self._unused[event.anchor] = place
            self._anchors[event.anchor] = (value, self._values - values, self._characters - characters)
        return value

    def _alias(self, anchor: str, place: Place) -> Value:
        if anchor not in self._anchors:
            message = f"`*{anchor}` needs a finished `&{anchor}` above it. If it is text, put it in quotes."
            raise InputError(Problem(place, message))
        self._unused.pop(anchor, None)
        value, values, characters = self._anchors[anchor]
        self._count(values, characters, place)
        return value

    def _scalar(self, event: yaml.ScalarEvent, place: Place, inline: bool) -> Scalar:
        text = event.value.strip()
        if event.style:
            if problem := control_character(text.replace("\n", " "), place):
                self._error(place, f"{problem.message} In double quotes, a backslash is written `\\\\`.")
            return Scalar(text, place)
        end = event.end_mark
        assert end is not None
        rest = self._rest(end.line, end.column)
        if inline and text[-1:].isdigit() and (group := re.match(r",\d{3}(?!\d)", rest)):
            self._error(
                place,
                f"Inside brackets, the comma splits `{text}{group[0]}` into two items. "
                "Leave it out for one number, or put a space after it for two.",
            )
        if not text and (lost := re.match(r"\s+(#\S.*)", rest)):
            self._error(place, f'YAML reads `#` as the start of a comment. Use quotes: "{lost[1].strip()}"')
        if quoted := _PASTED_QUOTES.fullmatch(text):
            return Scalar((quoted[1] or quoted[2] or "").strip(), place)
        if not rest.strip() and not inline:
            rest = self._wrapped_comment(place, end.line + 1)
        return Scalar(text, place, rest.rstrip() if text and rest.lstrip().startswith("#") else "")

    def _rest(self, index: int, column: int = 0) -> str:
        return self._lines[index][column : column + _LOOK_AHEAD] if index < len(self._lines) else ""

    def _wrapped_comment(self, start: Place, index: int) -> str:
        """A wrapped sentence whose next line happens to start with `#`, as in "#3 waits"."""
        first = self._rest((start.line or 1) - 1)
        found = re.match(r"( *)(#\d.*)", self._rest(index))
        return f" {found[2]}" if found and len(found[1]) > len(first) - len(first.lstrip(" -")) else ""

    def _table(self, children: list[Value], place: Place, *, inline: bool) -> Table:
        entries: dict[str, Value] = {}
        places: dict[str, Place] = {}
        merged: list[Value] = []
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, Scalar):
                self._error(
                    key.place, "A key must be a name. Put text that starts with `{` or `[` in quotes."
                )
            elif inline and entries and self._lacks_colon(key, value):
                self._error(
                    key.place,
                    f"Inside braces, a comma ends the value, which leaves `{key.text}` on its own. "
                    "Put the whole value in quotes.",
                )
            elif key.text == "<<":
                merged += value.items if isinstance(value, Items) else [value]
            elif key.text in entries:
                self.problems.append(repeated_key(key.text, places[key.text], key.place))
            else:
                entries[key.text], places[key.text] = value, key.place
        for table in merged:
            if isinstance(table, Table):
                entries, places = {**table.entries, **entries}, {**table.key_places, **places}
            else:
                self._error(table.place, "`<<` merges keys, so it needs the alias of a group of keys.")
        return Table(entries, places, place)

    def _lacks_colon(self, key: Scalar, value: Value) -> bool:
        line = self._lines[(key.place.line or 1) - 1]
        return isinstance(value, Scalar) and not value.text and f"{key.text}: " not in line


def repeated_key(key: str, first: Place, second: Place) -> Problem:
    return Problem(
        second,
        f"`{key}` is given twice, on lines {first.line} and {second.line}. "
        "Remove one, or start a new list item with `- `.",
    )
