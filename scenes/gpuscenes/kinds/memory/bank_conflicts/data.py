"""One warp's reads of a square tile in shared memory, as its banks serve them."""

from functools import cached_property

from pydantic import Field

from gpumodel.simulators.banks import BankTrace, serve, shared_read
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step


class BankConflictsParameters(Parameters):
    stride: int = Field(2, ge=1, le=32, description="Words from one thread's address to the next")


class BankConflictsData(SceneData[BankConflictsParameters]):
    @property
    def side(self) -> int:
        """The tile has a row and a column for each thread of a warp."""
        return int(self._model.gpu.warp_size)

    @cached_property
    def row(self) -> BankTrace:
        """The warp's read of one row."""
        return self._read(1)

    @cached_property
    def strided(self) -> BankTrace:
        """Its read at the chosen stride."""
        return self._read(self.parameters.stride)

    @cached_property
    def column(self) -> BankTrace:
        """Its read of one column."""
        return self._read(self.side)

    @cached_property
    def padding(self) -> tuple[BankTrace, ...]:
        """The column's read, as one row after another gains a spare word."""
        side, banks = self.side, self._model.gpu.sm.banks
        return tuple(
            serve([row * side + min(row, padded) for row in range(side)], banks) for padded in range(side + 1)
        )

    @property
    def padded(self) -> BankTrace:
        """The column's read, with a spare word in every row."""
        return self.padding[-1]

    @cached_property
    def broadcast(self) -> BankTrace:
        """Its read of a single word."""
        return self._read(0)

    def _read(self, stride: int) -> BankTrace:
        gpu = self._model.gpu
        return shared_read(stride=stride, banks=gpu.sm.banks, warp_size=gpu.warp_size)


KIND = SceneKind(
    "A warp reads a tile from shared memory's banks: at once, in turns, and at once again after padding.",
    BankConflictsParameters,
    BankConflictsData,
    steps=(
        Step("banks", "A tile's words are dealt across the banks, under a warp."),
        Step("row", "The warp reads a row, one word from each bank."),
        Step("strided", "It reads at a stride, and threads that share a bank take turns."),
        Step("broadcast", "Every thread reads the same word.", aside=True),
        Step("column", "It asks for a column, and every wire meets at one bank."),
        Step("one_by_one", "The column is served pass by pass."),
        Step("pad", "Each row gains a spare word, and the column slides into a diagonal."),
        Step("padded", "The padded column is read."),
    ),
    labels={
        "one_sm": "one warp, in one SM",
        "threads": "thread t",
        "banks": "bank",
        "words": "shared\nmemory",
        "declared": "tile[${scene.side}][${width}]",
        "row": "tile[0][t]",
        "strided": "word[${scene.stride} * t]",
        "broadcast": "tile[0][0]",
        "column": "tile[t][0]",
        "passes": "${'pass' if count == 1 else 'passes'}",
        "bank_name": "a bank",
    },
    retired_labels=("stored", "read", "share"),
    things={
        "warp": "The threads",
        "ports": "The banks; `ports.1` is the first",
        "words": "The tile in shared memory",
        "wires": "Each thread's wire to its bank",
    },
)
