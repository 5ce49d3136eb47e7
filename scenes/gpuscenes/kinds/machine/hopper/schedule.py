"""Two warp groups on one clock, beside the SM whose units they share."""

from gpumodel.simulators.ping_pong import GROUPS, Job
from gpuscenes.diagrams.sm import Sm
from gpuscenes.kinds.machine.hopper.data import HopperData
from gpuscenes.kit import APART, CONTENT, Box, Motion, Process, Stage, Together, View
from gpuscenes.parts.paint import set_veil
from gpuscenes.widgets.timeline import Span, Timeline

_LENGTH, _ORDER = 6, 0.1
_SM_ROOM, _TRACKS_ROOM = CONTENT.inset(0, APART).columns((1, 2.5), APART)


class Turns(View[HopperData]):
    """With `apart`, the groups take turns, and a warp of its own orders each tile ahead of them."""

    def __init__(self, stage: Stage[HopperData], *, apart: bool) -> None:
        super().__init__(stage)
        theme = self.theme
        self._jobs = [job for job in self.data.jobs(apart=apart) if job.start < _LENGTH]
        self.sm = Sm(
            Box.around(_SM_ROOM.center, _SM_ROOM.width, _SM_ROOM.width), self.gpu, theme, named=False
        )
        groups = [self.word("group_track", number=group + 1) for group in range(GROUPS)]
        tracks = [self.word("tensor_track"), *groups, *[self.word("copier_track")] * apart]
        colors = {"products": theme.tensor, "softmax": theme.lanes}
        spans = [
            Span(1 + job.group, job.start, job.stop, colors[job.work], self.word(job.work))
            for job in self._jobs
        ]
        products = [job for job in self._jobs if job.work == "products"]
        if apart:
            firsts = (job.start for job in products if job.group == 0)
            spans += [Span(1 + GROUPS, start, start + _ORDER, theme.link) for start in firsts]
        self._timeline = Timeline(
            _TRACKS_ROOM, tracks, [*spans, *self._tensor_spans(products)], theme, _LENGTH
        )
        self.tracks = self._timeline.frame

    def _tensor_spans(self, products: list[Job]) -> list[Span]:
        spans, free = [], 0.0
        for start, stop in [*sorted({(job.start, job.stop) for job in products}), (_LENGTH, _LENGTH)]:
            if start > free:
                spans.append(Span(0, free, start, self.theme.waste, self.word("idle"), hollow=True))
            spans.append(Span(0, start, stop, self.theme.tensor))
            free = stop
        return spans[:-1]

    def _light(self, progress: float) -> None:
        now = progress * _LENGTH
        running = {job.work for job in self._jobs if job.start < now <= job.stop}
        set_veil(self.sm.tensors, 1 if "products" in running else 0.2)
        set_veil(self.sm.lane_units, 1 if "softmax" in running else 0.2)

    def run(self) -> Motion:
        return Together(self._timeline.run_to(), Process(self._light))
