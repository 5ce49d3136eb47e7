"""Little's law: the bytes in flight are latency times bandwidth."""

import math

from pydantic import Field

from gpumodel.figure import Figure
from gpumodel.kernels.arguments import element_bytes
from gpumodel.kernels.loads import latency_hiding
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

_MOST_PACKETS = 400


class PipeParameters(Parameters):
    share: float = Field(0.25, ge=0.05, le=0.9, description="How full the starved pipe is")


class PipeData(SceneData[PipeParameters]):
    @property
    def latency(self) -> Figure:
        """The wait for one load from main memory."""
        return latency_hiding(self._model.gpu, 1).latency

    @property
    def illustrative(self) -> bool:
        """Whether that wait is a stand-in for a measurement."""
        return self.latency.illustrative

    @property
    def in_flight(self) -> Figure:
        """The bytes that are on their way when the pipe is full."""
        return latency_hiding(self._model.gpu, 1).needed

    @property
    def packet(self) -> Figure:
        """The bytes that one dot stands for."""
        least = self.in_flight.to("B") / _MOST_PACKETS
        decade = 10 ** math.floor(math.log10(least))
        return Figure.of(math.ceil(least / decade) * decade, "B")

    @property
    def packets(self) -> int:
        """The dots in a full pipe."""
        return round(float(self.in_flight / self.packet))

    @property
    def partial_load(self) -> Figure:
        """The bytes on their way in the starved pipe."""
        return self.in_flight * self.parameters.share

    @property
    def partial_bandwidth(self) -> Figure:
        """What the starved pipe delivers."""
        return self.partial_load / self.latency

    @property
    def number(self) -> Figure:
        """The size of one FP32 number."""
        return element_bytes("fp32")

    @property
    def trickle(self) -> Figure:
        """The rate at which numbers arrive if each is asked for when the last has come."""
        return self.number / self.latency

    @property
    def loads(self) -> Figure:
        """The loads of one number each that fill the pipe."""
        return (self.in_flight / self.number).rounded("ceil")

    @property
    def threads(self) -> Figure:
        """The threads that the whole chip can hold at once."""
        gpu = self._model.gpu
        return gpu.sms * gpu.sm.max_warps * gpu.warp_size


KIND = SceneKind(
    "Main memory's latency and bandwidth as the length and width of a pipe, and the bytes that fill it.",
    PipeParameters,
    PipeData,
    steps=(
        Step("length", "One packet crosses a narrow pipe while its latency is timed."),
        Step("one_at_a_time", "Each load waits for the last, and the rate is worked out.", aside=True),
        Step("puzzle", "The data sheet's rate is set against that trickle.", aside=True),
        Step("width", "The pipe widens to the bandwidth, and fills."),
        Step("volume", "Length times width gives the bytes in flight."),
        Step("starved", "Fewer bytes are asked for, and the rate falls in proportion."),
        Step("orders", "One dot opens into its numbers, and those in a full pipe are counted.", aside=True),
        Step("every_thread", "Every thread of the chip has one load in the pipe.", aside=True),
        Step("several_each", "Each thread has several loads on order, and the pipe is full.", aside=True),
    ),
    labels={
        "level_memory": 'main memory',
        "schematic": 'schematic${" · illustrative wait" if scene.illustrative else ""}',
        "dots": '${"illustrative" if scene.illustrative else "schematic"} · ${scene.packet} a dot',
        "lanes": "lanes asking",
        "latency": "latency",
        "bandwidth": "bandwidth",
        "rate": "${gpu.memory.bandwidth}",
        "in_flight": 'in flight',
        "delivered": "delivered",
        "peak": "at the peak",
        "wait": '${scene.latency}',
        "latency_sum": '${gpu.latency.memory} ÷ ${gpu.clock}',
        "trickle_sum": '${scene.number} ÷ ${scene.latency}',
        "one_at_a_time": 'one at a time',
        "volume_sum": '${scene.latency} × ${gpu.memory.bandwidth}',
        "partial_sum": '${scene.partial_load} ÷ ${scene.latency}',
        "law": "Little's law",
        "loads": 'loads at once',
        "threads": 'threads, for ${scene.loads | 2 digits} loads',
        "gap": "times as much",
        "gap_sum": "${gpu.memory.bandwidth} ÷ ${scene.trickle}",
        "several": "on order for each thread",
        "request": "request →",
        "answer": "← number",
        "waits": "waits",
        "works": "works",
        "thread": "thread",
        "slower": "longer when busy",
        "unasked": "red: nobody asked",
        "in_a_dot": "numbers in one dot",
        "loads_sum": "${scene.in_flight} ÷ ${scene.number}",
        "data_sheet": 'data sheet: ${gpu.memory.bandwidth}',
    },
    retired_labels=(
        "clock", "cycles", "level_l2", "level_registers", "level_shared", "levels_all",
        "levels_on_chip",
    ),
    things={
        "lanes": "The lanes",
        "pipe": "The pipe, with what is in it",
        "memory": "Main memory",
    },
)  # fmt: skip
