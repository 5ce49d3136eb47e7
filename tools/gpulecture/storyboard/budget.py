"""The size of a whole storyboard, counted before anything is worked out so that too much is refused fast."""

import re
from collections import Counter

from gpulecture.problems import InputError, Place, Problem
from gpulecture.storyboard.yaml.composing import MAX_VALUES
from gpulecture.storyboard.yaml.nodes import Items, Scalar, Table, Value
from gpumodel.kernels.functions import KERNEL_FUNCTIONS

MAX_CASES = 16
KERNEL_TERMS = 20
LIMITS = {"beats": 5000, "values": MAX_VALUES, "characters": 1_000_000, "terms in expressions": 50_000}

# A number typed into a sentence counts too, since it is looked up among the hardware's figures.
_SLOT_OR_NUMBER = re.compile(r"""\$\{(?:"[^"]*"|'[^']*'|[^}])*+|\d+""")
_TERM = re.compile(r"\w+|[-+*/%<>=]")


class Budget:
    """An alias counts each time that it is used, and a lab once for each case that it may have."""

    def __init__(self) -> None:
        self._spent: Counter[str] = Counter()

    def spend(self, chapter: dict[str, Value]) -> None:
        """Raises `InputError` at the value that passes a limit."""
        if isinstance(beats := chapter.get("beats"), Items):
            self._add("beats", len(beats.items), beats.place)
        for key, value in chapter.items():
            self._count(value, key, MAX_CASES if "lab" in chapter and key in ("lab", "with") else 1)

    def _count(self, value: Value, key: str, times: int) -> None:
        self._add("values", 1, value.place)
        match value:
            case Scalar(text):
                self._add("characters", len(text), value.place)
                self._add("terms in expressions", times * _terms(text, key), value.place)
            case Items(items):
                for item in items:
                    self._count(item, key, times)
            case Table(entries):
                for name, entry in entries.items():
                    self._add("values", 1, entry.place)
                    self._count(entry, name, times)

    def _add(self, what: str, count: int, place: Place) -> None:
        self._spent[what] += count
        if self._spent[what] > LIMITS[what]:
            message = f"A storyboard's chapters may have at most {LIMITS[what]:,} {what} in all"
            raise InputError(Problem(place, f"{message}, and pass that here. Split the lecture in two."))


def _terms(text: str, key: str) -> int:
    code = text if key.casefold() in ("claim", "when") else " ".join(_SLOT_OR_NUMBER.findall(text))
    return sum(KERNEL_TERMS if term.lower() in KERNEL_FUNCTIONS else 1 for term in _TERM.findall(code))
