"""Into one SM to see what fits, out to the die for the waves, and on to the staircase."""

from manim import VGroup

from gpumodel.kernels.occupancy import Occupancy
from gpumodel.printing import printed
from gpuscenes.diagrams.die import FULL_SIZE, Die
from gpuscenes.diagrams.sm import names
from gpuscenes.geometry import Box
from gpuscenes.kinds.threads.waves.dealing import BEFORE, CHART, DIE, QUEUE, Dealing
from gpuscenes.kinds.threads.waves.room import RESOURCES, TRACKS, Room, shares
from gpuscenes.kinds.threads.waves.stair_steps import StairSteps
from gpuscenes.motion.base import InTurn, Motion, Process, Schedule, Stagger, ease
from gpuscenes.motion.presence import Appear, Dim, Grow, Pulse, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Zoom
from gpuscenes.parts.label import FIGURE, LARGE, SMALL, Label
from gpuscenes.parts.paint import IN_FLIGHT, box_of, layer, refit
from gpuscenes.widgets.chart import Axis, Chart
from gpuscenes.widgets.readout import Arithmetic, Readout

_HERO = (CHART.left, 262)
_BEFORE_NEXT_DEAL = 0.64


class Drawing(StairSteps):
    def line_up(self) -> None:
        theme, blocks = self.theme, self.data.blocks
        self.die = Die(DIE, self.gpu, theme)
        self.dealing = Dealing(self.data.deal, self.die, self.data.deal.duration, theme)
        self.waiting = self.label("waiting", face="bold", count=blocks).at(QUEUE.at(0, 0, dy=-28), "left")
        terms = [(self.word("length"), self.word("numbers")), (self.word("block_size"), self.word("threads"))]
        result = f"{blocks:,}", self.word("blocks")
        sums = Arithmetic(Box(1240, 400, 520, 0), terms, result, theme.text, theme, self.word("rounded"))
        self.play(Appear(self.die, sums.terms), self.note("schematic"))
        self.play(
            Grow(self.dealing.queue, origin=QUEUE.at(0, 0.5)), Appear(self.waiting, sums.total), seconds=1.5
        )
        self.play(Stagger((Pulse(sm, theme.lanes) for sm in self.die.sms), span=0.3), seconds=3, fills=True)

    def one_sm(self) -> None:
        theme = self.theme
        self.room = room = Room(self.gpu, theme)
        self.each = shares(self.data.fit, self.gpu)
        room.show(self.each, 0)
        self.site = self.die.sm_boxes[len(self.die.sms) // 4]
        layer(refit(room.sm, FULL_SIZE, self.site), IN_FLIGHT)
        self.play(Vanish(self.picture(but=self.die)), Appear(room.sm), seconds=0.5)
        self.play(Zoom(room.sm, box_of(room.sm), FULL_SIZE), Vanish(self.die), seconds=2)
        self.play(Dim(room.sm.lane_units, room.sm.tensors), seconds=1, fills=True)
        units = room.sm.schedulers, room.sm.registers, [room.sm.shared]
        for key, unit, color, track, shape in zip(
            RESOURCES, units, room.colors, TRACKS, room.tracks, strict=True
        ):
            name = self.label(key, color, SMALL, "bold").at(track.at(0, 0, dy=-26), "left")
            frames = [each.frame for each in unit]
            self.play(
                Appear(name, shape, names(unit, self.word(key))),
                Pulse(frames, stroke=theme.text),
                seconds=0.9,
            )

    def one_block(self) -> None:
        theme = self.theme
        self.needs = self._needs(self.data.fit)
        self.share = VGroup()
        self.count = Readout((1380, 780), "", "", theme.lanes, theme.secondary)
        self.put(self.room.bars)
        self.play(Appear(self._resident(1)), self.note("reserved"), seconds=0.6)
        for index, need in enumerate(self.needs):

            def take(progress: float, index: int = index) -> None:
                taken = [min(1, max(1e-6, index + progress - i)) for i in range(len(RESOURCES))]
                self.room.show(self.each * taken, 1)

            self.play(Process(take, ease), Appear(need), seconds=1.5, fills=True)

    def fill(self) -> None:
        fit = self.data.fit
        most = int(fit.blocks_per_sm)

        def add(progress: float) -> None:
            blocks = 1 + (most - 1) * progress
            self.room.show(self.each, blocks)
            self._resident(int(blocks + 1e-9))

        self.rooms = self._rooms(fit)
        self.play(Process(add), seconds=3, fills=True)
        self.play(Stagger(map(Appear, self.rooms)), seconds=1.5, fills=True)
        self.play(self._mark_limit(fit), seconds=0.8)

    def occupancy(self) -> None:
        theme = self.theme
        self.share = Readout(
            (1380, 890),
            printed(self.data.fit.fraction, "%", 2),
            self.word("occupancy"),
            theme.control,
            size=FIGURE + 12,
        )
        slots = [unit.frame for unit in self.room.sm.schedulers]
        self.play(
            Pulse([slots, self.room.tracks[0]], stroke=theme.text), Appear(self.share), seconds=2, fills=True
        )
        self.play(
            Stagger(Pulse(frame, theme.tint(theme.control, 0.25)) for frame in slots), seconds=3, fills=True
        )

    def greedy(self) -> None:
        before, fit, most = self.each, self.data.greedy, int(self.data.fit.blocks_per_sm)
        after = shares(fit, self.gpu)

        def swell(progress: float) -> None:
            each = before + (after - before) * progress
            blocks = min(most, int(1 / each[-1] + 1e-9))
            self.room.show(each, blocks)
            self._resident(blocks)

        self.play(
            Vanish(self.rooms, self.needs[-1], self.share),
            Recolor(self.room.tracks, stroke=self.theme.edge),
            seconds=0.5,
        )
        self.play(Process(swell), seconds=3.5, fills=True)
        self.rooms = self._rooms(fit)
        self.play(Appear(self._needs(fit)[-1], self.rooms), self._mark_limit(fit))
        self.linger(1.5, fills=True)

    def deal(self) -> None:
        theme, span, sm = self.theme, self.data.deal.duration, self.room.sm
        x = Axis(0, span, self.word("time_axis"), ticks=range(int(span) + 1))
        chart = Chart(CHART, x, Axis(0, 1, self.word("rows"), ticks=[]), theme)
        self.headline = Readout(_HERO, "0", self.word("busy_sms"), theme.lanes, theme.secondary)
        self.now = BEFORE
        self.play(Vanish(self.picture(but=sm)), self.note("model"), seconds=0.4)
        self.play(Zoom(sm, FULL_SIZE, self.site), Schedule((0.4, 1, Appear(self.die))), seconds=2)
        self.play(Vanish(sm), Appear(self.dealing, self.waiting, chart, self.headline), seconds=0.6)
        self.play(self._advance(0), seconds=3, fills=True)

    def first_wave(self) -> None:
        self.play(self._advance(_BEFORE_NEXT_DEAL), seconds=4, fills=True)

    def next_waves(self) -> None:
        self.play(self._advance(self.data.deal.duration - 2 + _BEFORE_NEXT_DEAL), seconds=5, fills=True)

    def tail(self) -> None:
        end = self.data.deal.duration
        self.play(self._advance(max(self.now, end - 1)), seconds=1.5)
        self.play(self._advance(end), seconds=5, fills=True)

    def cost(self) -> None:
        theme = self.theme
        self.tail_name = self.label("tail", theme.waste, face="bold").at(CHART.at(1, 0, dy=-38), "right")
        self.play(Appear(self.tail_name), Pulse(self.dealing.idled, theme.waste), seconds=1.5, fills=True)
        self.play(self._busy_share("cost", self.data.deal.utilisation), seconds=1.2)
        self.play(Pulse(self.dealing.worked, theme.text), seconds=1.5, fills=True)

    def finer(self) -> None:
        deal, old = self.data.finer, self.dealing
        self.dealing, self.now = Dealing(deal, self.die, self.data.deal.duration, self.theme), BEFORE
        self.play(
            Swap([old, self.result, self.tail_name], [self.dealing, self.headline]),
            Schedule((0.5, 1, self._advance(BEFORE))),
        )
        self.play(self._advance(0), seconds=0.8)
        turns = deal.duration * self.data.parameters.pieces
        self.play(self._advance(deal.duration), seconds=max(4, turns / 2), fills=True)
        self.play(self._busy_share("finer_cost", deal.utilisation))

    def _needs(self, fit: Occupancy) -> list[Label]:
        return [
            self.label(f"{key}_need", self.theme.secondary, SMALL, fit=fit).at(track.at(0, 1, dy=28), "left")
            for key, track in zip(RESOURCES, TRACKS, strict=True)
        ]

    def _rooms(self, fit: Occupancy) -> list[Label]:
        return [
            self.label("room", size=SMALL, count=getattr(fit.limits, key)).at(track.at(1, 0, dy=-26), "right")
            for key, track in zip(RESOURCES, TRACKS, strict=True)
        ]

    def _mark_limit(self, fit: Occupancy) -> Motion:
        tight = [i for i, key in enumerate(RESOURCES) if getattr(fit.limits, key) == fit.blocks_per_sm]
        color = self.theme.waste
        words, tracks = [self.rooms[i] for i in tight], [self.room.tracks[i] for i in tight]
        return InTurn(Recolor(words, color), Recolor(tracks, stroke=color))

    def _resident(self, blocks: int) -> Readout:
        return self.count.show(str(blocks), self.word("resident", count=blocks))

    def _busy_share(self, key: str, share: float) -> Motion:
        theme = self.theme
        number = Readout(_HERO, printed(share, "%", 2), "", theme.lanes)
        words = self.label("busy", theme.lanes, LARGE).at((_HERO[0] + 300, _HERO[1] - 66), "left")
        sums = self.label(key, theme.secondary).on_baseline((_HERO[0] + 300, _HERO[1]))
        self.result = VGroup(number, words, sums)
        return Swap(self.headline, self.result)

    def _advance(self, to: float) -> Motion:
        since, self.now, dealing, hero = self.now, to, self.dealing, self.headline

        def show(progress: float) -> None:
            dealing.show(since + (to - since) * progress if progress < 1 else to)
            self.waiting.set_text(self.word("waiting", count=dealing.waiting))
            hero.show(str(dealing.busy))

        return Process(show)
