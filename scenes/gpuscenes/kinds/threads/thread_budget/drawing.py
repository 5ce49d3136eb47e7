"""From one thread's registers out to its whole SM, and back to what must pass through them."""

from gpumodel.printing import printed
from gpuscenes.kinds.threads.thread_budget.data import BudgetData
from gpuscenes.kinds.threads.thread_budget.views import Registers, Residents, Share
from gpuscenes.kit import Appear, Draw, Schedule, Stage, Stagger, Vanish, view
from gpuscenes.widgets.matrix import Matrix


class Drawing(Stage[BudgetData]):
    @view
    def crowd(self) -> Residents:
        return Residents(self)

    @view
    def thread(self) -> Registers:
        return Registers(self, self.crowd)

    @view
    def share(self) -> Share:
        return Share(self)

    def one_thread(self) -> None:
        thread, lean = self.thread, self.data.lean
        working = f"{lean.registers} {self.word('registers')} × {printed(self.gpu.sm.register_size)}"
        self.cut_to(thread)
        self.play(Appear(thread.frame), self.note("schematic"), seconds=0.5)
        self.play(thread.fill(), seconds=3, fills=True)
        self.play(self.hero.show(lean.storage, self.word("storage"), self.theme.on_chip, working=working))

    def all_threads(self) -> None:
        crowd = self.crowd
        giving_way = Schedule((0, 0.25, Appear(crowd.frames, crowd.lean)), (0.3, 0.6, Vanish(self.thread)))
        self.play(self.look_at(crowd.frames), giving_way, self.note("true_counts"), seconds=4, fills=True)
        self.play(self.hero.show(self.data.lean.threads, self.word("in_sm"), self.theme.on_chip))
        self.play(Draw(self.passing(crowd.one_warp())), fills=True)

    def lanes(self) -> None:
        lean, lanes = self.data.lean, self.gpu.sm.fp32_lanes
        working = f"{printed(lean.threads)} {self.word('threads')} ÷ {printed(lanes)} {self.word('lanes')}"
        self.play(
            Stagger(Appear(row, offset=(0, 24)) for row in self.crowd.lanes),
            self.spotlight(self.crowd.lanes),
            seconds=2,
            fills=True,
        )
        self.play(
            self.pull_back(),
            self.hero.show(lean.threads_per_lane, self.word("per_lane"), self.theme.lanes, working=working),
            seconds=1.5,
            fills=True,
        )

    def turns(self) -> None:
        crowd = self.crowd
        self.play(self.focus(crowd.frames[0], crowd.lean[0], crowd.lanes[0], fill=0.95), seconds=1.5)
        self._take_turns(crowd.lean, 1)

    def greedy(self) -> None:
        crowd, after = self.crowd, self.data.greedy
        words = f"{self.word('threads')} · {self.word('cell', registers=after.registers)}"
        self.play(self.pull_back())
        self.play(
            crowd.swell(),
            self.hero.show(after.threads, words, self.theme.on_chip),
            seconds=2.5,
        )
        self._take_turns(crowd.greedy, len(crowd.greedy))

    def _take_turns(self, threads: list[Matrix], partitions: int) -> None:
        marks, turns = self.crowd.take_turns(threads, partitions)
        self.passing(marks)
        self.play(self.note("turns_note"), seconds=0.3)
        self.play(turns, seconds=5, fills=True)

    def stream(self) -> None:
        data, share = self.data, self.share
        each = f"{printed(data.weights_each.rounded('round'))} {self.word('weights')}"
        working = f"{each} ÷ {printed(data.weights_held)} {self.word('at_once')}"
        self.switch_to(share)
        self.play(Appear(share), self.note("stream_note"), seconds=1.2)
        self.play(share.stream(), seconds=6, fills=True)
        self.play(
            self.hero.show(
                data.weights_each / data.weights_held, self.word("refills"), self.theme.link, working=working
            )
        )
