"""The time that the job takes on the GPU and on the CPU, on one scale."""

from collections.abc import Sequence
from itertools import accumulate

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpuscenes.kinds.machine.host.computer import CLOCKS
from gpuscenes.kinds.machine.host.data import HostData
from gpuscenes.kit import Appear, Box, Motion, Process, Schedule, Stage, View, left_of, right_of
from gpuscenes.widgets.timeline import Span, Timeline

_NAME, _READING = 200, 210


class Clock(View[HostData]):
    """Phases, each a label's key with its time, laid end to end in one of two rows."""

    def __init__(
        self, stage: Stage[HostData], row: int, name: str, phases: Sequence[tuple[str, Figure]], whole: Figure
    ) -> None:
        super().__init__(stage)
        theme, place = self.theme, CLOCKS.rows(2)[row]
        colors = {
            "copy_in": theme.link,
            "copy_out": theme.link,
            "launch": theme.control,
            "waiting": theme.waste,
        }
        self._whole = whole.value
        self._ends = [0.0, *accumulate(time.value for _, time in phases)]
        spans = [
            Span(
                0,
                start,
                stop,
                colors.get(key, theme.lanes),
                self.word(key),
                hollow=colors.get(key) in (theme.link, theme.waste),
            )
            for (key, _), start, stop in zip(phases, self._ends, self._ends[1:], strict=False)
        ]
        track = Box(place.left + _NAME, place.top, place.width - _NAME - _READING, place.height)
        self.timeline = Timeline(track, [""], spans, theme, whole.value)
        self.name = left_of(self.text.name(name, width=_NAME - 24), track)
        self.reading = right_of(self.text.number(whole * 0), track)

    def run(self, phases: int | None = None) -> Motion:
        """To the end of this many phases, or of all."""
        stop = self._ends[-1 if phases is None else phases]
        reading = Process(lambda _: self.reading.set_text(printed(Figure.of(self.timeline.now, "s"))))
        arriving = Appear(self.timeline.frame, self.name, self.reading)
        return Schedule((0, 0.1, arriving), (0, 1, self.timeline.run_to(stop)), (0, 1, reading))

    def race(self) -> Motion:
        """The move lasts the whole scale, so a clock with less to do stops early."""
        return Schedule((0, min(1, self._ends[-1] / self._whole), self.run()))

    def during(self, phase: int, motion: Motion) -> Motion:
        """In a race, the motion lasts only as long as this phase."""
        start, stop = (min(1, end / self._whole) for end in self._ends[phase : phase + 2])
        return Schedule((start, stop, motion))


def cpu_phases(data: HostData, passes: int = 1) -> list[tuple[str, Figure]]:
    return [("waiting" if data.cpu_waits else "on_cpu", data.cpu_time * passes)]


def gpu_phases(data: HostData, launch: Figure, passes: int = 1) -> list[tuple[str, Figure]]:
    waits = passes > 1 and data.arithmetic_time < data.add_time / 2
    return [
        ("copy_in", data.copy_in.time),
        ("launch", launch * passes),
        ("waiting" if waits else "compute", data.add_time * passes),
        ("copy_out", data.copy_out.time),
    ]
