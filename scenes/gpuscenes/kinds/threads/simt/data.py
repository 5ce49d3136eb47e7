"""A warp that meets a branch: its masks, its cost, and the ways round that cost."""

from dataclasses import dataclass
from functools import cached_property

from pydantic import Field

from gpumodel.figure import Figure
from gpumodel.kernels.idle_lanes import divergence
from gpumodel.kernels.sources import BRANCH_CUDA, SELECT_CUDA, TINY_CUDA
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step
from gpuscenes.kinds.threads.simt.runs import WarpRun, path_masks, run_warp, signed_values

_PATH_COUNTS = (1, 2, 4, 8)


class SimtParameters(Parameters):
    positive: int = Field(19, ge=2, le=30, description="Threads of the warp whose value is above zero")


@dataclass(frozen=True)
class Split:
    """A warp spread over equally long paths."""

    paths: int
    masks: tuple[tuple[bool, ...], ...]
    slowdown: Figure
    utilisation: Figure


@dataclass(frozen=True)
class MeasuredSplit:
    """Times over that of one path, with the split inside each warp or only between warps."""

    inside_warps: Figure
    between_warps: Figure


class SimtData(SceneData[SimtParameters]):
    @property
    def _width(self) -> int:
        return int(self._model.gpu.warp_size)

    @property
    def negative(self) -> Figure:
        """The warp's threads that hold a negative number."""
        return self._model.gpu.warp_size - self.parameters.positive

    @cached_property
    def mixed(self) -> WarpRun:
        """The simulated warp, whose numbers have mixed signs."""
        return run_warp(BRANCH_CUDA, signed_values(self.parameters.positive, self._width, seed=3))

    @cached_property
    def lone(self) -> WarpRun:
        """The same warp with only one of its values left below zero."""
        x = self.mixed.x
        odd_one = min(range(self._width), key=x.__getitem__)
        return run_warp(BRANCH_CUDA, tuple(v if i == odd_one else abs(v) for i, v in enumerate(x)))

    @cached_property
    def unsorted(self) -> tuple[WarpRun, ...]:
        """The warp and a second one, which between them hold a warp's worth of each sign."""
        return self.mixed, run_warp(BRANCH_CUDA, signed_values(int(self.negative), self._width, seed=5))

    @cached_property
    def order(self) -> tuple[int, ...]:
        """Where each value of the sorted list comes from."""
        x = [value for run in self.unsorted for value in run.x]
        return tuple(sorted(range(len(x)), key=lambda i: x[i] <= 0))

    @cached_property
    def grouped(self) -> tuple[WarpRun, ...]:
        """The two warps after their values are sorted by sign."""
        x = [value for run in self.unsorted for value in run.x]
        ordered = tuple(x[i] for i in self.order)
        return tuple(run_warp(BRANCH_CUDA, half) for half in (ordered[: self._width], ordered[self._width :]))

    @property
    def slowdown(self) -> float:
        """The operations counted for the simulated split warp, over those for one that agrees."""
        return self.mixed.cost / self.grouped[0].cost

    @cached_property
    def splits(self) -> tuple[Split, ...]:
        """Warps that split over more and more equally long paths."""
        costs = [(paths, divergence(self._model.gpu, paths)) for paths in _PATH_COUNTS]
        return tuple(Split(n, path_masks(n, self._width), c.slowdown, c.utilisation) for n, c in costs)

    @property
    def widest(self) -> Split:
        """The simulated warp that is spread over the most paths."""
        return self.splits[-1]

    @cached_property
    def measured(self) -> tuple[MeasuredSplit, ...]:
        """One for each of `splits`, or none."""
        tables = self._model.gpu.measured
        rows = {int(row.paths): row for row in tables.divergence} if tables.has_divergence else {}
        if not rows.keys() >= set(_PATH_COUNTS):
            return ()
        base = rows[1].inside_warps
        return tuple(
            MeasuredSplit(rows[n].inside_warps / base, rows[n].between_warps / base) for n in _PATH_COUNTS
        )

    @property
    def has_measurements(self) -> bool:
        """Whether split warps were timed on the real card."""
        return bool(self.measured)

    @property
    def measured_widest(self) -> MeasuredSplit | None:
        """The real card's times with the most paths."""
        return self.measured[-1] if self.measured else None

    @cached_property
    def tiny(self) -> WarpRun:
        """The simulated warp, at a branch with one operation on each side."""
        return run_warp(TINY_CUDA, self.mixed.x)

    @cached_property
    def select(self) -> WarpRun:
        """The simulated warp, once that branch has become a select."""
        return run_warp(SELECT_CUDA, self.mixed.x)


KIND = SceneKind(
    "A warp runs a branch under lane masks, pays for both paths, and stops paying once its threads agree.",
    SimtParameters,
    SimtData,
    steps=(
        Step(
            "threads",
            "A list of signed values, a kernel's lines, and a column for each of the first few threads.",
        ),
        Step("warp", "The whole warp comes into view, under one cursor."),
        Step("load", "Every thread loads its own value at once."),
        Step("test", "Every thread tests its value, and the answers differ."),
        Step("dilemma", "The threads head for two lines, but there is one cursor.", aside=True),
        Step("mask", "The answers become a mask, which switches lanes off."),
        Step("first_path", "The positive values grow while the others stay as they are."),
        Step("second_path", "The mask flips, and the other values fade."),
        Step("rejoin", "All threads store their results together."),
        Step("one_thread", "Two columns are picked out: each thread saw a plain if and else.", aside=True),
        Step("cost", "Each line stretches to the time that it takes."),
        Step("waste", "The masked lanes light up, with the share of lanes that idled."),
        Step("lone", "All threads but one agree, and the time stays the same.", aside=True),
        Step("two_warps", "A second warp joins, and it is split as well."),
        Step("sort", "The values are sorted by sign."),
        Step("agree", "Each warp runs only one path, in half the time."),
        Step("paths", "Warps that split over more and more paths, with their predicted times."),
        Step("measured", "Measured times land beside the predictions.", only_when="scene.has_measurements"),
        Step("apart", "With one path to a warp, every time falls back.", aside=True),
        Step("waiting", "The whole warp stalls on its load.", aside=True),
        Step("tiny", "A branch with one operation on each side runs under masks."),
        Step("select", "It becomes two results and a select, with no lane masked."),
        Step("counters", "Each thread keeps its own place in the code, and the paths interleave."),
        Step("sync", "The threads gather at a warp barrier before they go on."),
    ),
    labels={
        "one_warp": "one warp",
        "to_scale": "height is time",
        "measured_note": "height is time · white lines measured",
        "one_order": "one possible order",
        "inputs": "list x",
        "held": "each thread’s v",
        "outputs": "list y",
        "numbered": "thread ${number}",
        "yes": "say yes",
        "working": "take their turn",
        "stalled": "waiting for memory",
        "name": "SIMT",
        "name_in_full": "single instruction, multiple threads",
        "time": "time",
        "slowdown": "${factor | 3 digits}×",
        "the_time": "the time",
        "warp": "warp ${number}",
        "first_path": "grow",
        "second_path": "fade",
        "saved": "time saved",
        "paths": '${plural(paths, "path")}',
        "share": "${active} of ${gpu.warp_size} lanes at a time",
        "counters": "a program counter for each thread",
        "sync": "__syncwarp();",
        "in_a_warp": "threads in a warp",
        "mask": "the mask",
        "idle": "of the lanes idle",
        "divergence": "divergence",
        "on_the_card": "on a real ${gpu.short_name}",
    },
    retired_labels=("thread", "busy", "program", "threads", "instruction", "no", "masked", "lanes_busy"),
    things={
        "code": "The kernel's lines; `code.2` is the second",
        "rows": "The warp's threads at each line; `rows.3` is the first path",
        "values": "The threads' numbers, as bars",
    },
)
