"""The ledger of standard attention's transfers, for the example and as it grows to full size."""

from dataclasses import dataclass
from functools import cached_property

from gpumodel.errors import ModelError
from gpumodel.figure import Figure
from gpumodel.kernels.attention import attention
from gpuscenes.kind import SceneKind, Step
from gpuscenes.kinds.attention.sizes import DTYPE, ExampleData, ExampleParameters

CODE = ("S = Q @ K.T", "P = softmax(S)", "O = P @ V")
SQUARES = "SP"


@dataclass(frozen=True)
class Entry:
    kernel: int
    matrix: str
    written: bool
    bytes: Figure


@dataclass(frozen=True)
class Ledger:
    tokens: int
    entries: tuple[Entry, ...]

    @property
    def total(self) -> Figure:
        """All the bytes that crossed."""
        return sum((entry.bytes for entry in self.entries), Figure.of(0, "B")).written("binary")

    @property
    def share_of_squares(self) -> Figure:
        """The share of the bytes that are scores or probabilities."""
        squares = (entry.bytes for entry in self.entries if entry.matrix in SQUARES)
        return sum(squares, Figure.of(0, "B")) / self.total


class StandardData(ExampleData[ExampleParameters]):
    @cached_property
    def ledger(self) -> Ledger:
        """The example's reads and writes of main memory."""
        entries = (
            Entry(kernel, each.matrix, each.written, each.bytes)
            for kernel, stage in enumerate(self.standard.stages)
            for each in stage.transfers
        )
        return Ledger(self.parameters.tokens, tuple(entries))

    @cached_property
    def full_ledger(self) -> Ledger:
        """The full-size job's reads and writes of main memory."""
        return self.grown(1)

    def grown(self, progress: float) -> Ledger:
        """The same transfers, part of the way from the example's sizes to the full job's."""
        given = self.parameters
        spans = (given.tokens, given.full_tokens), (given.head_size, given.full_head_size), (1, given.heads)
        n, d, heads = (round(start * (stop / start) ** progress) for start, stop in spans)
        entries = (
            Entry(e.kernel, e.matrix, e.written, heads * n * (n if e.matrix in SQUARES else d) * self.element)
            for e in self.ledger.entries
        )
        return Ledger(n, tuple(entries))

    @property
    def traffic(self) -> Figure:
        """All that the full-size job moves to and from main memory, in the units of a bandwidth."""
        return self.full.standard.traffic.written("decimal")

    @property
    def memory_time(self) -> Figure:
        """The least time for standard attention's trips to main memory."""
        return self.full.standard.traffic / self._model.gpu.memory.bandwidth

    @property
    def math_time(self) -> Figure:
        """The least time for its two matrix products, on the tensor cores in FP16."""
        return self.full.flops / self._model.gpu.peak.of(DTYPE)

    @property
    def kernel_math_times(self) -> tuple[Figure, ...]:
        """The tensor cores' time in each kernel. The two products are equal, and softmax has none."""
        return tuple(self.math_time * (0.5 if "@" in code else 0) for code in CODE)

    @property
    def kernel_times(self) -> tuple[Figure, ...]:
        """Each kernel's least time: the longer of its moving and its arithmetic."""
        ledger = self.full_ledger
        moved = (Ledger(0, tuple(e for e in ledger.entries if e.kernel == k)).total for k in range(len(CODE)))
        times = (size / self._model.gpu.memory.bandwidth for size in moved)
        return tuple(map(max, times, self.kernel_math_times))

    @property
    def one_square(self) -> Figure:
        """One head's scores at full size."""
        given = self.parameters
        return attention(
            self._model.gpu, given.full_tokens, given.full_head_size, dtype=DTYPE
        ).standard.scores

    def _refuse_undrawable(self) -> None:
        super()._refuse_undrawable()
        if self.one_square <= self._model.gpu.sm.shared_memory:
            raise ModelError("One head's scores must outgrow `gpu.sm.shared_memory`. Raise `full_tokens`.")


_RETIRED = (
    "share", "units", "one_square", "one_head", "shared", "shared_memory",
)  # fmt: skip

KIND = SceneKind(
    "Standard attention's three kernels pass their squares through memory, and a ledger counts the bytes.",
    ExampleParameters,
    StandardData,
    steps=(
        Step("kernels", "Three lines of code, each a kernel, with the matrices that it takes and makes."),
        Step("ledger", "Q, K and V lie in memory, and an empty ledger opens."),
        Step("read_inputs", "The first kernel reads Q and K."),
        Step("write_scores", "It writes the scores."),
        Step("read_scores", "The second kernel reads them back."),
        Step("write_shares", "It writes the attention weights."),
        Step("read_shares", "The third kernel reads those back, and V."),
        Step("write_output", "It writes the output."),
        Step("waste", "The ledger's entries take their own shapes, and four of them are squares."),
        Step("full_size", "The ledger grows to the full-size job, and the thin matrices become slivers."),
        Step("limits", "The ledger is laid out in time, over the tensor cores' work and waits."),
        Step("measured", "The real card's time, beside the two limits.", True, "scene.has_timings"),
        Step("too_big", "One square, against one SM's shared memory, in true areas.", aside=True),
    ),
    labels={
        "queries": "Q",
        "keys": "K",
        "values": "V",
        "output": "O",
        "scores": "S: scores",
        "shares": "P: proportions",
        "schematic": "schematic",
        "scaled": "Q is already scaled",
        "about_q": "Q: queries",
        "about_k": "K: keys",
        "about_v": "V: values",
        "about_s": "S: scores",
        "about_p": "P: proportions",
        "about_o": "O: output",
        "areas": "areas to scale",
        "chip": "the chip",
        "memory": "main memory",
        "kernel": "kernel ${number}",
        "ledger": "bytes moved",
        "heading": "${n} tokens",
        "full_heading": "${scene.full_tokens} tokens, lists of ${scene.full_head_size}, ${scene.heads} heads",
        "read": "read ${matrix}",
        "write": "write ${matrix}",
        "first_inputs": "Q and K",
        "last_inputs": "V and O",
        "of_traffic": "of the bytes moved",
        "of_total": "of ${scene.traffic | 2 digits} moved",
        "moving": "memory",
        "math": "tensor cores",
        "idle": "waiting",
        "measured": "a real ${gpu.short_name}",
        "memory_total": "main memory: ${scene.memory_time | 2 digits}",
        "math_total": "tensor cores: ${scene.math_time | 2 digits}",
        "moving_sum": "${scene.traffic} ÷ ${gpu.memory.bandwidth}",
        "math_sum": "${scene.full.flops} ÷ ${gpu.peak.fp16} in FP16",
        "square_size": "one head's scores: ${scene.one_square}",
        "shared_size": "one SM's shared memory: ${gpu.sm.shared_memory | KiB}",
        "excess": "${scene.one_square / gpu.sm.shared_memory | 3 digits}×",
        "too_large": "too large",
    },
    retired_labels=_RETIRED,
    things={"code": "The three kernels", "tally": "The ledger", "square": "The scores"},
)
