"""What one SM has room for, and the dispatcher's trace of a whole grid."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import numpy as np
from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.figure import Figure
from gpumodel.kernels.idle_lanes import Waves, waves
from gpumodel.kernels.occupancy import Occupancy, occupancy
from gpumodel.simulators.dispatch import dispatch_blocks
from gpuscenes.geometry import Array
from gpuscenes.kind import Between, Parameters, SceneData, SceneKind, Step

_MOST_WAVES = 10
_STAIRS = 5
MANY_WAVES = 40
_GREEDY_SHARE = 0.6
_RESOURCES = {
    "blocks": "block slots",
    "warps": "warp slots",
    "registers": "registers",
    "shared": "shared memory",
}


class WavesParameters(Parameters):
    length: int = Field(
        70_000, ge=1000, le=4_000_000, description="Numbers in the list; up to 10 waves' worth"
    )
    threads: int = Field(256, ge=32, le=1024, description="Threads in a block")
    registers: int = Field(64, ge=16, le=255, description="Registers that each thread needs")
    shared: Annotated[Figure, Between("1 KiB", "48 KiB")] = Field(
        "16 KiB",
        description="Shared memory that each block asks for at first",  # type: ignore[assignment]
    )
    pieces: int = Field(4, ge=2, le=4, description="Smaller blocks that each block is later cut into")


@dataclass(frozen=True)
class Deal:
    """Each block's SM, start and end. Time is counted in what one uncut block takes."""

    sm: Array
    start: Array
    end: Array
    duration: float
    utilisation: float


@dataclass(frozen=True)
class Timing:
    """`alone` and `together` are over one block's time, with one block on each SM and with several."""

    blocks: int
    time: Figure
    alone: float
    together: float


class WavesData(SceneData[WavesParameters]):
    @property
    def blocks(self) -> Figure:
        """Blocks that cover the list."""
        return (Figure.of(self.parameters.length) / self.parameters.threads).rounded("ceil")

    @cached_property
    def waves(self) -> Waves:
        """The grid's waves, with one block on each SM."""
        return waves(self._model.gpu, self.blocks)

    @property
    def idle_sms(self) -> Figure:
        """SMs that get no block in the last wave."""
        return self._model.gpu.sms - self.waves.tail

    @cached_property
    def fit(self) -> Occupancy:
        """How many of these blocks one SM has room for."""
        return self._occupancy(self.parameters.shared)

    @property
    def limiter(self) -> str:
        """What runs out first."""
        return _RESOURCES[self.fit.limiter]

    @cached_property
    def greedy(self) -> Occupancy:
        """The same block, with so much shared memory that it has an SM to itself."""
        step = Figure.parse("1 KiB")
        return self._occupancy(
            (self._model.gpu.sm.shared_memory * _GREEDY_SHARE / step).rounded("floor") * step
        )

    @cached_property
    def deal(self) -> Deal:
        """The blocks, dealt to the SMs in a simulation."""
        return self._deal(1)

    @cached_property
    def finer(self) -> Deal:
        """The same work in smaller blocks, dealt to the SMs."""
        return self._deal(self.parameters.pieces)

    @property
    def stairs(self) -> int:
        """The waves that the chart of times spans."""
        return _STAIRS

    @property
    def many_waves(self) -> int:
        """The waves that the chart spans once it has pulled back."""
        return MANY_WAVES

    @property
    def plenty_busy(self) -> Figure:
        """The SMs' busy share over dozens of waves, when the last holds a single block."""
        sms = self._model.gpu.sms
        return ((MANY_WAVES - 1) * sms + 1) / (MANY_WAVES * sms)

    @cached_property
    def measured(self) -> tuple[Timing, ...]:
        """The grids that were timed on the real card."""
        gpu = self._model.gpu
        rows = sorted(gpu.measured.waves, key=lambda row: row.blocks) if gpu.measured.has_waves else []
        return tuple(
            Timing(
                int(row.blocks),
                row.time_one_block_per_sm,
                float(row.time_one_block_per_sm / rows[0].time_one_block_per_sm),
                float(row.time / rows[0].time),
            )
            for row in rows
            if row.blocks <= self.stairs * gpu.sms
        )

    @property
    def has_measurements(self) -> bool:
        """Whether a full wave, and one block more, were timed on the real card."""
        sms = int(self._model.gpu.sms)
        return {sms, sms + 1} <= {timing.blocks for timing in self.measured}

    @property
    def one_wave(self) -> Timing:
        """The real card's time for one block on each SM."""
        return self._timing(int(self._model.gpu.sms))

    @property
    def one_more(self) -> Timing:
        """The real card's time for one block more than a full wave."""
        return self._timing(int(self._model.gpu.sms) + 1)

    @property
    def worst_gap(self) -> float:
        """The furthest that any measured time lies from the staircase, as a share of it."""
        gpu = self._model.gpu
        gaps = (
            abs(t / float(waves(gpu, m.blocks).count) - 1)
            for m in self.measured
            for t in (m.alone, m.together)
        )
        return max(gaps, default=0)

    def _timing(self, blocks: int) -> Timing:
        for timing in self.measured:
            if timing.blocks == blocks:
                return timing
        raise ModelError("This grid was not timed on the card. Guard it with `when: scene.has_measurements`.")

    def _occupancy(self, shared: Figure) -> Occupancy:
        return occupancy(self._model.gpu, self.parameters.threads, self.parameters.registers, shared)

    def _deal(self, pieces: int) -> Deal:
        count = int(self.blocks) * pieces
        trace = dispatch_blocks(
            blocks=count,
            sms=self._model.gpu.sms,
            blocks_per_sm=self.greedy.blocks_per_sm,
            work=[1 / pieces] * count,
        )
        sm, start, end = np.array([(run.sm, run.start, run.end) for run in trace.runs]).round(9).T
        return Deal(sm, start, end, round(trace.duration, 9), trace.utilisation)

    def _refuse_undrawable(self) -> None:
        if not (self.fit.launches and self.greedy.launches):
            raise ModelError(f"No SM has room for such a block: it needs too much of the {self.limiter}.")
        if self.waves.count > _MOST_WAVES:
            raise ModelError(
                f"`length` and `threads` make {int(self.waves.count)} waves, "
                f"but the scene draws {_MOST_WAVES} at most."
            )


KIND = SceneKind(
    "Blocks are dealt onto the die in waves; what fits on one SM, the idle tail, and the staircase of times.",
    WavesParameters,
    WavesData,
    steps=(
        Step("line_up", "The grid's blocks line up above the die."),
        Step("one_sm", "One SM opens, to show the three things that a block needs of it."),
        Step("one_block", "One block takes its share of each."),
        Step("fill", "Blocks move in until something runs out."),
        Step("occupancy", "The warps take their slots, and the share in use is counted.", aside=True),
        Step("greedy", "The block asks for so much shared memory that only one fits."),
        Step("deal", "Back on the die, each SM is dealt a block."),
        Step("first_wave", "The blocks run, and a chart records each SM's time."),
        Step(
            "next_waves",
            "Freed SMs take more blocks, up to the last wave.",
            only_when="scene.waves.count > 1",
        ),
        Step("tail", "The last wave runs, while any SM without a block idles."),
        Step("cost", "The busy share of the SMs' time is worked out."),
        Step("finer", "The same work is dealt again in smaller blocks.", aside=True),
        Step("staircase", "Time is plotted against the number of blocks."),
        Step("probe", "A point walks over the first step, showing its time and busy share.", aside=True),
        Step("measured", "Measured times land on the steps.", True, "scene.has_measurements"),
        Step("sharing", "So do the times with several blocks on each SM.", True, "scene.has_measurements"),
        Step("plenty", "The chart pulls back until the steps are small."),
    ),
    labels={
        "schematic": "schematic",
        "model": "equal blocks that keep the lanes busy",
        "measured_note": "measured on the ${gpu.short_name}",
        "waiting": '${plural(count, "block")} waiting',
        "rounded": "blocks, for ${gpu.sms} SMs",
        "warps": "warp slots",
        "registers": "registers",
        "shared": "shared memory",
        "warps_total": "${gpu.sm.max_warps}",
        "registers_total": "${gpu.sm.registers | exact}",
        "shared_total": "${gpu.sm.shared_memory | KiB}",
        "longer": "the time, for one more block",
        "warps_need": "each takes ${fit.warps_per_block} of ${gpu.sm.max_warps}",
        "registers_need": "each takes ${fit.registers_per_block} of ${gpu.sm.registers | exact}",
        "registers_sum": "${scene.threads} threads × ${scene.registers} "
        "= ${fit.registers_per_block} of ${gpu.sm.registers | exact}",
        "shared_need": "each takes ${fit.shared_per_block} of ${gpu.sm.shared_memory}",
        "shared_parts": "(${asked} + ${gpu.block.reserved_shared_memory} for CUDA)",
        "wave": "a wave",
        "room": "${count} would fit",
        "refused": "no room",
        "worst": "${(count - 1) * gpu.sms + 1 | exact} ÷ ${count * gpu.sms | exact}",
        "occupancy": "occupancy",
        "rows": "one row for each SM",
        "time_axis": "time, in waves",
        "busy_sms": "of ${gpu.sms} SMs busy",
        "busy": "busy",
        "tail": "tail",
        "step": "blocks a step",
        "lost": "time lost to idle SMs",
        "cost": "${scene.blocks} ÷ (${scene.waves.count} × ${gpu.sms})",
        "finer_cost": "${scene.blocks * scene.pieces} ÷ "
        "(${scene.finer.duration * scene.pieces} × ${gpu.sms})",
        "blocks_axis": "blocks in the grid",
        "probe": '${plural(blocks, "block")}: ${plural(count, "wave")}',
        "timing": "${timing.blocks} blocks: ${timing.time | ms, 3 digits}",
        "together": "several blocks per SM",
        "one_sm": "one SM",
        "block_name": "block ${letter}",
        "at_once": "at once on this SM",
        "time": "time",
        "occupancy_sum": "${scene.fit.blocks_per_sm * scene.fit.warps_per_block} ÷ ${gpu.sm.max_warps}",
    },
    retired_labels=("length", "numbers", "block_size", "threads", "blocks", "reserved", "resident", "alone"),
    things={
        "chip": "The die",
        "queue": "The blocks that are waiting",
        "gauges": "What one SM has to give; `gauges.2` is its registers",
        "chart": "Each SM's time",
        "steps": "The staircase",
    },
)
