"""What to remember from each stop of the route, and the storyboard's reading list."""

from functools import cached_property

from gpumodel.errors import ModelError
from gpuscenes.kind import SceneData, SceneKind, Step
from gpuscenes.kinds.credits import Credits
from gpuscenes.kinds.framing.further_reading.sheets import sheet_places, typeset
from gpuscenes.kinds.framing.route_words import STOP_LABELS


class FurtherReadingData(SceneData[Credits]):
    @cached_property
    def entries(self) -> int:
        """The entries in the reading list, counted."""
        return len(self.parameters.reading)

    @cached_property
    def first_title(self) -> str:
        """The title of the first of them."""
        return self.parameters.reading[0].title if self.entries else ""

    def _refuse_undrawable(self) -> None:
        for number, entry in enumerate(self.parameters.reading, 1):
            if typeset(entry, sheet_places(self.entries)[0]) is None:
                raise ModelError(
                    f"Entry {number} of `reading`, `{entry.title[:40]}`, is too long for its sheet. "
                    "Shorten its title, author or link."
                )


KIND = SceneKind(
    "The route again, with one thing to remember at each stop, and then the storyboard's reading list.",
    Credits,
    FurtherReadingData,
    steps=(
        Step("why", "The route appears, and the car and the bus race."),
        Step("machine", "The die lights up."),
        Step("tensor_cores", "Each SM's tensor cores light up.", aside=True),
        Step("threads", "A warp runs a branch."),
        Step("memory", "Bits cross from main memory."),
        Step("limits", "A kernel climbs the roofline."),
        Step("attention", "A tile sweeps attention's scores."),
        Step("reading", "The route makes way for the reading list.", only_when="scene.entries > 0"),
    ),
    labels={
        **STOP_LABELS,
        "why_lesson": "throughput over latency",
        "machine_lesson": "${gpu.fp32_lanes} lanes",
        "attention_lesson": "scores stay\non chip",
        "tensor_lesson": "tensor cores:\n${gpu.peak.bf16 / gpu.peak.fp32 | 2 digits}× the work",
        "memory_lesson": "ask early,\nand reuse",
        "limits_lesson": "operations\nper byte",
        "by_memory": "memory",
        "by_compute": "compute",
        "threads_lesson": "${gpu.warp_size} threads,\none instruction",
    },
    things={
        "stops": "The miniatures; `stops.2` is the die",
    },
)
