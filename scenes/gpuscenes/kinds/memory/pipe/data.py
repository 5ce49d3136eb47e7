"""Little's law: the bytes in flight are latency times bandwidth."""

import math

from pydantic import Field

from gpumodel.figure import Figure
from gpumodel.kernels.loads import latency_hiding
from gpuscenes.diagrams.levels import LEVEL_LABELS
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

_MOST_PACKETS = 400


class PipeParameters(Parameters):
    share: float = Field(0.25, ge=0.05, le=0.9, description="How full the starved pipe is")


class PipeData(SceneData[PipeParameters]):
    @property
    def latency(self) -> Figure:
        return latency_hiding(self._model.gpu, 1).latency

    @property
    def illustrative(self) -> bool:
        return self.latency.illustrative

    @property
    def in_flight(self) -> Figure:
        return latency_hiding(self._model.gpu, 1).needed

    @property
    def packet(self) -> Figure:
        """The bytes that one dot stands for."""
        least = self.in_flight.to("B") / _MOST_PACKETS
        decade = 10 ** math.floor(math.log10(least))
        return Figure.of(math.ceil(least / decade) * decade, "B")

    @property
    def packets(self) -> int:
        return round(float(self.in_flight / self.packet))

    @property
    def partial_load(self) -> Figure:
        return self.in_flight * self.parameters.share

    @property
    def partial_bandwidth(self) -> Figure:
        return self.partial_load / self.latency


KIND = SceneKind(
    "Main memory's latency and bandwidth as the length and width of a pipe, and the bytes that fill it.",
    PipeParameters,
    PipeData,
    steps=(
        Step("length", "One packet crosses a narrow pipe while its latency is timed."),
        Step("width", "The pipe widens to the bandwidth, and fills."),
        Step("volume", "Length times width gives the bytes in flight."),
        Step("starved", "Fewer bytes are asked for, and the rate falls in proportion."),
    ),
    labels={
        **LEVEL_LABELS,
        "schematic": 'schematic${" · illustrative wait" if scene.illustrative else ""}',
        "dots": '${"illustrative" if scene.illustrative else "schematic"} · ${scene.packet} a dot',
        "lanes": "lanes",
        "latency": "latency",
        "cycles": "${gpu.latency.memory} cycles",
        "clock": "${gpu.clock}",
        "bandwidth": "bandwidth",
        "rate": "${gpu.memory.bandwidth}",
        "in_flight": "in flight",
        "delivered": "delivered",
    },
)
