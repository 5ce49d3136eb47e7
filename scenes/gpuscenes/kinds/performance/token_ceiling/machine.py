"""The chips on the left, their weights on the right, and a pipe for each between."""

from gpumodel.figure import Figure
from gpuscenes.diagrams.die import Die
from gpuscenes.kinds.performance.token_ceiling.data import CeilingData
from gpuscenes.kinds.weight_store import Store
from gpuscenes.kit import Box, Flow, Label, Motion, Process, Stage, Swap, Together, View, above, ease, panel

_NAME_ROOM, _BORE = 60, 0.44


class Machine(View[CeilingData]):
    def __init__(self, stage: Stage[CeilingData], box: Box) -> None:
        super().__init__(stage)
        theme, gpus = self.theme, self.data.parameters.gpus
        left, middle, self._right = box.inset(4, _NAME_ROOM).columns((3, 2.2, 4))
        self.chips = [Die(place, self.gpu, theme, memory=False) for place in left.packed(gpus, 26, 1.5)]
        bore = Box.around(middle.center, middle.width - 8, middle.height * (_BORE if gpus == 1 else 0.9))
        self._pipes = bore.rows(gpus, 8)
        self.pipes = [panel(pipe, theme, theme.link, radius=0) for pipe in self._pipes]
        self.store = Store(stage, self._right)
        self.names = [
            above(self.text.name("chip", theme.lanes), left),
            above(self.text.name("bandwidth", theme.link), bore),
        ]
        self.size, self._share = self._describe(self.data.size), 1.0

    def read(self, passes: int, share: float = 1) -> Motion:
        """This share of the bytes streams to the chips, this many times."""
        lanes = [lane for pipe in self._pipes for lane in pipe.rows(max(1, int(pipe.height / 36)))]
        ways = [[lane.at(1, 0.5), lane.at(0, 0.5)] for lane in lanes]
        flow = Flow(ways, self.theme.link, speed=420, spacing=46, radius=min(8, lanes[0].height / 3))
        return Together(flow, self.store.sweep(passes, share))

    def resize(self, size: Figure) -> Motion:
        """The weights come to take these bytes."""
        old, start, stop = self.size, self._share, float(size / self.data.size)
        if start == stop:
            return Motion()
        self.size, self._share = self._describe(size), stop
        shrinking = Process(lambda amount: self.store.show(start + (stop - start) * amount), ease)
        return Together(Swap(old, self.size), shrinking)

    def _describe(self, size: Figure) -> list[Label]:
        name = self.text.name("weights", self.theme.off_chip, stored=size)
        return [above(name, self._right), *self.store.warning(size)]
