"""One race after another, each on a timeline."""

from gpumodel.printing import printed
from gpuscenes.kinds.basics.launch_overhead.data import LaunchOverheadData
from gpuscenes.kinds.basics.launch_overhead.heat import Heat
from gpuscenes.kit import Appear, Draw, Grow, Stage, Stagger, Swap, view
from gpuscenes.widgets.matrix import Matrix


class Drawing(Stage[LaunchOverheadData]):
    @view
    def loop(self) -> Heat:
        return Heat(self, "loop", self.data.small, self.data.small)

    @view
    def one_call(self) -> Heat:
        return Heat(self, "batched", self.data.batched, self.data.small)

    @view
    def large_loop(self) -> Heat:
        return Heat(self, "loop", self.data.large, self.data.large)

    @view
    def with_waits(self) -> Heat:
        return Heat(self, "waiting", self.data.waiting, self.data.large)

    @view
    def with_copies(self) -> Heat:
        return Heat(self, "copying", self.data.copying, self.data.copying)

    @view
    def matrices(self) -> list[Matrix]:
        return self.loop.products()

    def tasks(self) -> None:
        loop = self.loop
        self.switch_to(loop)
        self.play(Appear(loop.code, loop.size), self.note("on_paper"))
        self.play(Stagger(map(Grow, self.matrices), 0.15), seconds=4, fills=True)

    def first_task(self) -> None:
        self.play(Swap(self.matrices, self.loop), seconds=0.8)
        self.play(self.loop.first_task(), seconds=4, fills=True)
        self.play(self.hero.show(self.gpu.launch_overhead, self.word("each_launch"), self.theme.control))

    def race(self) -> None:
        self.play(self.loop.widen_and_finish(), seconds=5, fills=True)

    def idle(self) -> None:
        self._close_in(self.loop)
        (gaps, marking), idle = self.loop.mark_gaps(), 1 - self.data.small.gpu.busy
        self.passing(gaps)
        self.play(
            marking,
            self.hero.show(idle, self.word("idle"), self.theme.waste, unit="%", digits=2),
            seconds=2.5,
            fills=True,
        )

    def batched(self) -> None:
        self._run(self.one_call)
        self.play(
            self.spotlight(self.one_call.gpu_side, self.one_call.clocks, self.one_call.code),
            self.hero.show(self.data.batched.gpu.total, self.word("in_one"), self.theme.lanes),
        )

    def large(self) -> None:
        self._run(self.large_loop)
        self.play(
            self.hero.show(
                printed(self.data.large.gain, digits=2), self.word("gain"), self.theme.lanes, unit="×"
            )
        )

    def run_ahead(self) -> None:
        self._close_in(self.large_loop)
        self.play(self.large_loop.replay(), seconds=3, fills=True)
        self.play(Stagger(map(Draw, self.passing(self.large_loop.orders()))), seconds=2, fills=True)

    def waiting(self) -> None:
        self._run(self.with_waits)
        self._close_in(self.with_waits)
        self.play(self.with_waits.mark_gaps()[1], Stagger(map(Draw, self.with_waits.orders())), seconds=1.5)

    def copying(self) -> None:
        heat, busy = self.with_copies, self.data.copying.gpu.busy
        self._run(heat)
        self._close_in(heat)
        self.play(
            self.term("copies", heat.first_copy, self.theme.link, "below"),
            self.hero.show(busy, self.word("busy"), self.theme.lanes, unit="%", digits=2),
        )

    def _run(self, heat: Heat) -> None:
        self.switch_to(heat)
        self.play(Appear(heat), seconds=0.5)
        self.play(heat.run(), seconds=2.5, fills=True)

    def _close_in(self, heat: Heat) -> None:
        self.play(self.spotlight(heat.gpu_side, heat.code), heat.close_in(), seconds=1.5)
