"""The HBM that is shown, and what its bandwidth amounts to."""

from gpumodel.errors import ModelError
from gpumodel.figure import Figure
from gpumodel.kernels.arguments import element_bytes
from gpumodel.kernels.roofline import vector_add
from gpuscenes.diagrams.levels import LEVEL_LABELS
from gpuscenes.kind import Parameters, SceneKind, Step
from gpuscenes.kinds.memory.dram_data import BANDWIDTH_LABELS, DramData

_MOST_CHIPS = 400


class HbmData(DramData[Parameters]):
    @property
    def chips_needed(self) -> Figure:
        """GDDR chips that would match the stacks' bandwidth."""
        return (self.hbm.bandwidth / self.gddr.device_bandwidth).rounded("ceil")

    @property
    def read_time(self) -> Figure:
        return self.hbm.capacity / self.hbm.bandwidth

    @property
    def number_size(self) -> Figure:
        return element_bytes("fp32")

    @property
    def per_cycle(self) -> Figure:
        """What the card's own memory delivers in one clock cycle."""
        return self._model.gpu.memory.bandwidth / self._model.gpu.clock

    @property
    def cycles_per_number(self) -> Figure:
        return self._model.gpu.fp32_lanes * self.number_size / self.per_cycle

    @property
    def has_measurements(self) -> bool:
        return self.hbm.own and self._model.gpu.measured.has_vector_add

    @property
    def measured_rate(self) -> Figure:
        """The traffic of the longest vector add, over its time on the real card."""
        gpu = self._model.gpu
        run = max(gpu.measured.vector_add, key=lambda row: row.n)
        return vector_add(gpu, run.n).bytes / run.time

    @property
    def measured_share(self) -> Figure:
        return self.measured_rate / self.hbm.bandwidth

    def _refuse_undrawable(self) -> None:
        if self.chips_needed > _MOST_CHIPS:
            raise ModelError(
                f"The stacks match {int(self.chips_needed)} GDDR chips, and {_MOST_CHIPS} can be drawn. "
                "Bring the two bandwidths closer."
            )


KIND = SceneKind(
    "DRAM dies pile up beside the GPU, and wires × rate × stacks gives the bandwidth.",
    Parameters,
    HbmData,
    steps=(
        Step("board", "GDDR chips ring a GPU, with the sum of their bandwidth.", aside=True),
        Step("crowd", "The chips that would match HBM are counted out.", aside=True),
        Step("flat", "One stack's dies lie flat on a board, on long wires."),
        Step("pile", "The dies pile up beside the GPU."),
        Step("vias", "Vias pass through the pile, and bits run down them."),
        Step("interposer", "The board becomes silicon, and bits cross it on fine wires."),
        Step("wires", "A stack's wires are counted beside a GDDR chip's."),
        Step("rate", "The pin rate joins the sum, and gives one stack's bandwidth."),
        Step("stacks", "The view pulls back to every stack."),
        Step("bandwidth", "The sum is finished."),
        Step("measured", "A measured vector add fills a bar of the peak.", True, "scene.has_measurements"),
        Step("read_all", "Every die is read once, against a clock.", aside=True),
        Step("own_memory", "A card without HBM shows its own chips and sum.", True, "not gpu.has_hbm"),
        Step("per_lane", "The lanes that get a new number light up, cycle by cycle.", aside=True),
    ),
    labels={
        **LEVEL_LABELS,
        **BANDWIDTH_LABELS,
        "level_memory": "main memory",
        "not_to_scale": "not to scale",
        "cycle_note": "schematic · lit lanes are fed",
        "gddr": "${scene.gddr.name}",
        "card": "${gpu.short_name}",
        "goal": "for ${scene.hbm.bandwidth}",
        "chips": "chips",
        "gpu": "GPU die",
        "dies": '${plural(scene.hbm.dies, "DRAM die")}',
        "vias": "vias",
        "interposer": "interposer",
        "chip_wires": "${scene.gddr.name} chip: ${scene.gddr.wires} wires",
        "stack_wires": "${scene.hbm.name} stack: ${scene.hbm.wires} wires",
        "one_stack": "one stack",
        "hbm": "${scene.hbm.name}",
        "measured": "measured: adding two lists",
        "measured_rate": "${scene.measured_rate} · ${scene.measured_share | %, 2 digits}",
        "capacity": "all ${scene.hbm.capacity} in",
        "milliseconds": "ms",
        "lanes": "lanes",
        "bytes": "bytes each",
        "per_cycle": "bytes a cycle",
        "cycles": "cycles",
        "per_number": "for each new number",
    },
)
