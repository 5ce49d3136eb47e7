"""What each level holds, how long it takes to answer, and how many loads it serves in a race."""

from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.figure import Figure
from gpuscenes.diagrams import levels
from gpuscenes.diagrams.levels import LEVEL_LABELS, PerLevel
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step


class HierarchyParameters(Parameters):
    rounds: int = Field(2, ge=1, le=4, description="Loads from main memory that the race lasts for")


class HierarchyData(SceneData[HierarchyParameters]):
    @property
    def capacities(self) -> PerLevel:
        return levels.capacities(self._model.gpu)

    @property
    def waits(self) -> PerLevel:
        """In cycles. A register is read as part of its instruction, so it has no wait of its own."""
        latency = self._model.gpu.latency
        return PerLevel(Figure.of(0), latency.shared, latency.l2, latency.memory)

    @property
    def waits_are(self) -> str:
        """How far the waits can be trusted, in one word."""
        waits = self.waits
        kinds = {origin.kind for wait in (waits.shared, waits.l2, waits.memory) for origin in wait.origins()}
        return "illustrative" if "illustrative" in kinds else "measured" if kinds == {"measured"} else "given"

    @property
    def race_cycles(self) -> float:
        return self.parameters.rounds * self.waits.memory.value

    @property
    def shared_loads(self) -> Figure:
        """Loads that shared memory completes in the race, one after another."""
        return (self.parameters.rounds * self.waits.memory / self.waits.shared).rounded("floor")

    @property
    def ratio(self) -> Figure:
        """Main memory's wait over shared memory's."""
        return self.waits.memory / self.waits.shared

    def _refuse_undrawable(self) -> None:
        if not self.waits.shared * 2 <= self.waits.memory <= self.waits.shared * 200:
            raise ModelError("`gpu.latency.memory` must be 2 to 200 times `gpu.latency.shared` to be drawn.")


KIND = SceneKind(
    "The levels of memory, sized by capacity and placed by latency, with loads racing between them.",
    HierarchyParameters,
    HierarchyData,
    steps=(
        Step("one_load", "One SM's load crosses the die to main memory, and its number comes back."),
        Step("unfold", "That route straightens into a row: lanes, registers, shared memory, L2, memory."),
        Step("registers", "The registers light up, with their size and who fills them."),
        Step("shared", "The same for shared memory and L1."),
        Step("l2", "The same for the L2 cache."),
        Step("memory", "The same for main memory."),
        Step("distances", "Each level moves to a distance in proportion to its wait."),
        Step("near_trips", "A load from shared memory is timed, then one from L2."),
        Step("far_trip", "A load from main memory is timed."),
        Step("race", "The three serve one load after another, and their deliveries are counted."),
        Step("stay_close", "A tile makes the long trip once, and is then read from shared memory."),
        Step("miniature", "A copy of the levels shrinks into the header as the locator.", aside=True),
    ),
    labels={
        **LEVEL_LABELS,
        "schematic": "schematic",
        "log_sizes": "sizes on a log scale",
        "waits_note": "${scene.waits_are} waits · log sizes",
        "load": "v = a[i];",
        "stack": "${gpu.memory.stack_capacity}",
        "l2": "L2",
        "cycles": "cycles",
        "chip": "the chip",
        "sm": "one SM of ${gpu.sms}",
        "lanes": "lanes",
        "keeper_registers": "filled by\nthe compiler",
        "keeper_shared": "filled by you\nand hardware",
        "keeper_l2": "filled by\nhardware",
        "keeper_memory": "main memory",
        "holding": "${name} · ${capacity}",
        "ruler": "cycles of waiting",
        "wait_registers": "no trip",
        "wait_shared": "${gpu.latency.shared} cycles (L1: ${gpu.latency.l1})",
        "wait_l2": "${gpu.latency.l2} cycles",
        "wait_memory": "${gpu.latency.memory} cycles",
        "delivered": "numbers\ndelivered",
        "ratio": "${scene.ratio | 2 digits}×",
        "sooner": "sooner",
        "ratio_sum": "${gpu.latency.memory} ÷ ${gpu.latency.shared} cycles",
    },
)
