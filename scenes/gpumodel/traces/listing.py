"""A traced kernel's source, statement by statement."""

from dataclasses import dataclass
from typing import Literal

from gpumodel.errors import ModelError, suggestion


@dataclass(frozen=True)
class Function:
    """`text` runs from `def` to the end, without decorators; `first` is the number of that row in `file`."""

    name: str
    file: str
    first: int
    text: str


@dataclass(frozen=True)
class Line:
    """One statement, or the head of a loop or branch, on the rows `first` to `last` of its function's file.

    Its name comes from what it does (`offsets`, `store_y`, `for_k`, `helper.total`) and never from where it
    is. A repeat gains `_2`, and the comment `# line: NAME` overrides it.
    """

    name: str
    function: int
    first: int
    last: int
    kind: Literal["assign", "call", "loop", "branch", "return"]
    text: str


@dataclass(frozen=True)
class Listing:
    """The kernel comes first, then the creator's helpers that ran. Events hold indices into `lines`."""

    functions: tuple[Function, ...]
    lines: tuple[Line, ...]

    def find(self, wanted: str) -> int:
        """The index of the line with this name, or else of the only line that holds this text."""
        names = [line.name for line in self.lines]
        if wanted in names:
            return names.index(wanted)
        holding = [index for index, line in enumerate(self.lines) if wanted in line.text]
        if len(holding) == 1:
            return holding[0]
        if holding:
            choices = ", ".join(names[index] for index in holding)
            raise ModelError(f"Several lines hold `{wanted}`. Name one of: {choices}.")
        raise ModelError(f"The kernel has no line `{wanted}`. {suggestion(wanted, names)}")
