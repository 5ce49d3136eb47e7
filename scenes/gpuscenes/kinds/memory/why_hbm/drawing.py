"""The lanes' demand as an outline, each memory's supply as a pipe in it, and the lanes kept busy."""

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.printing import number_and_unit, printed
from gpuscenes.diagrams.die import Die
from gpuscenes.diagrams.pipe import Pipe
from gpuscenes.geometry import Box
from gpuscenes.kinds.memory.locator import locate
from gpuscenes.kinds.memory.why_hbm.cycles import Cycles
from gpuscenes.kinds.memory.why_hbm.data import Supply, WhyHbmData
from gpuscenes.kinds.memory.why_hbm.job import Job
from gpuscenes.kinds.memory.why_hbm.race import Heat, full_pipe, shelf
from gpuscenes.motion.base import Do, InTurn, Motion, Process, Stagger, ease
from gpuscenes.motion.presence import Appear, Draw, Swap, Vanish
from gpuscenes.motion.travel import Morph, Send
from gpuscenes.parts.label import BODY, FIGURE, LARGE, Label, beside
from gpuscenes.parts.meter import Meter
from gpuscenes.parts.paint import IN_FLIGHT, Things, layer, paint
from gpuscenes.parts.shapes import dashed, dot, line, rect
from gpuscenes.stage import Stage
from gpuscenes.theme import rgb
from gpuscenes.widgets.readout import Arithmetic, Readout

_DIE = Box(80, 170, 740, 550)
_PIPE = Box(820, 235, 500, 420)
_BOARD = Box.around((1580, _PIPE.center[1]), 520, 380)
_CANDIDATES = Box(1480, 190, 290, 520).rows(3, 14)
_METERS = Box(1190, 764, 520, 164).rows(3, 22)
_CYCLES = Box(900, 230, 940, 490)
_HEATS = Box(80, 175, 1410, 750).rows(3, 24)
_ONE_CYCLE = Box(900, 770, 250, 120)


class Drawing(Stage[WhyHbmData]):
    ratio: Label
    _hidden: Things = ()
    _detour: Things = ()

    def job(self) -> None:
        theme = self.theme
        self.layer = job = Job(self.data.layer, theme)
        names = [
            beside(self.label("weights", theme.off_chip, LARGE, "bold"), job.weights_box, "above"),
            beside(self.label("requests", theme.lanes, LARGE, "bold"), job.requests_box, "above"),
        ]
        self.play(Appear(job, names), self.note("schematic"), locate(self, "memory"), seconds=0.8)
        self.play(job.fetch(0), seconds=4, fills=True)

    def reuse(self) -> None:
        theme, job, batch = self.theme, self.layer, self.data.parameters.batch
        size = self.data.weight_size.to("B")
        done = Readout((100, 910), printed(batch), self.word("done"), theme.lanes, theme.secondary)
        moved = Readout((1240, 910), printed(size), self.word("moved"), theme.link, theme.secondary)

        def counted(number: int) -> Motion:
            tally = Do(lambda: (done.show(printed(batch * number)), moved.show(printed(size * number))))
            return InTurn(job.fetch(number - 1), tally)

        self.play(Appear(done, moved), seconds=0.6)
        self.play(
            InTurn(*(counted(1 + n) for n in range(1, len(self.data.layer.totals)))), seconds=6, fills=True
        )

    def demand(self) -> None:
        theme, data = self.theme, self.data
        self.die = Die(_DIE, self.gpu, theme, memory=False)
        paint(self.die.sms, theme.panel)
        self.lanes = self.die.lanes()
        self._inks = np.array([rgb(theme.tint(theme.waste, 0.26)), rgb(theme.lanes)])
        terms = [
            (printed(self.gpu.fp32_lanes), self.word("lanes")),
            (f"× {number_and_unit(self.gpu.clock, 'GHz')[0]}", self.word("clock")),
            (f"× {printed(data.weight_size.to('B'))}", self.word("weight_size")),
            (f"÷ {data.parameters.batch}", self.word("uses")),
        ]
        self.sum = Arithmetic(
            Box(1040, 250, 600, 500), terms, number_and_unit(data.demand), theme.text, theme
        )
        self.busy = Readout((80, 850), "", self.word("busy"), theme.lanes, size=128)
        self._light(1)
        self.play(Swap(self.picture(), [self.die, self.lanes, self.busy]))
        self.play(InTurn(*map(Appear, [*self.sum.terms, self.sum.total])), seconds=5, fills=True)

    def opening(self) -> None:
        theme, data = self.theme, self.data
        self._per_pixel = (
            max(data.demand, *(supply.system.bandwidth for supply in data.supplies)) / _PIPE.height
        )
        room = self._bore(data.demand)
        self.outline = [dashed([room.at(0, side), room.at(1, side)], theme.text, 3, 12) for side in (0, 1)]
        self.wanted = self.label("wanted", theme.text, BODY, "bold", rate=data.demand).at(
            _PIPE.at(0.5, 0, dy=-44)
        )
        self.meters = [
            Meter(box, supply.system.name, theme.lanes, theme)
            for box, supply in zip(_METERS, data.supplies, strict=True)
        ]
        self.pipe = self._pipe(data.demand)
        shelves = zip(_CANDIDATES, data.supplies, strict=True)
        self.source = VGroup(*(shelf(box, supply.system, self.model, theme) for box, supply in shelves))
        self.play(Swap(self.sum, [self.wanted, self.pipe, self.meters]), Draw(self.outline))
        self.play(self._running(2), Stagger(map(Appear, self.source)), seconds=3, fills=True)

    def ddr(self) -> None:
        self._connect(0)

    def turns(self) -> None:
        self._follow_a_lane(self.data.supplies[0])

    def gddr(self) -> None:
        self._connect(1)

    def hbm(self) -> None:
        self._connect(2)

    def compare(self) -> None:
        theme, supplies = self.theme, self.data.supplies
        widest = max(supply.system.bandwidth for supply in supplies)
        self.heats = []
        for box, supply in zip(_HEATS, supplies, strict=True):
            name = self.label("name", theme.off_chip, LARGE, "bold", name=supply.system.name)
            bore = float(supply.system.bandwidth / widest)
            self.heats.append(Heat(box, supply, bore, name, self.model, theme))
        paces = [float(supply.share / max(each.share for each in supplies)) for supply in supplies]
        x, y = _HEATS[-1].at(1, 0.5, dx=50)
        gain = self.label("gain", theme.lanes, 128, "bold", max_width=300).on_baseline((x, y))
        words = self.label("faster", theme.secondary).at((x + 4, y + 62), "left")

        def run(progress: float) -> None:
            for heat, pace in zip(self.heats, paces, strict=True):
                done = pace * progress
                heat.show(done, self.word("finished", share=round(done, 2)), 4 * progress)

        self.play(self._step_aside((), self.heats), self.note("schematic"))
        self.play(Process(run), seconds=4, fills=True)
        self.play(Appear(gain, words), seconds=0.6)
        self._detour = self.heats, gain, words
        self.linger(1.5, fills=True)

    def vector_add(self) -> None:
        theme, data = self.theme, self.data
        self._come_back()
        hbm, demand = data.add_supplies[-1], data.add_demand
        wanted = self.label("add_wanted", theme.text, BODY, "bold", rate=demand).at(_PIPE.at(0.5, 0, dy=-44))
        old, outline = self.pipe, self.outline
        self._per_pixel = demand / _PIPE.height
        self.pipe = self._pipe(hbm.system.bandwidth)
        self.outline = [dashed([_PIPE.at(0, side), _PIPE.at(1, side)], theme.text, 3, 12) for side in (0, 1)]
        pairs = list(zip(data.supplies, data.add_supplies, strict=True))

        def shrink(amount: float) -> None:
            shares = [
                float(before.share) * (1 - amount) + float(after.share) * amount for before, after in pairs
            ]
            for meter, share in zip(self.meters, shares, strict=True):
                meter.show(share, printed(share, "%", 2))
            self._light(shares[-1])

        self.play(Swap([self.wanted, self.ratio], wanted), self.note("rescaled"), Swap(outline, self.outline))
        self.play(self._replace(old), Process(shrink, ease), seconds=2)
        self.wanted, self.ratio = wanted, self._ratio(hbm, demand)
        self.play(Appear(self.ratio), self._running(2), seconds=2, fills=True)

    def starved(self) -> None:
        self._follow_a_lane(self.data.add_supplies[-1])

    def of_peak(self) -> None:
        theme, share = self.theme, float(self.data.add_share)
        first = rect(Box(*self.cycles.cells.cells[0]), theme.lanes)
        idle, used = _ONE_CYCLE.columns(2, 8)
        halves = [rect(idle, theme.tint(theme.waste, 0.26), theme.waste), rect(used, theme.lanes)]
        signs = [
            Label(sign, color, FIGURE + 20, "bold").inside(half)
            for sign, color, half in zip("×+", (theme.text, theme.background), halves, strict=True)
        ]
        x = _ONE_CYCLE.right + 50
        self.peak = Readout(
            (x, 850), printed(self.data.add_share_of_peak, "%", 2), self.word("of_peak"), theme.text
        )
        halved = self.label("halved", theme.secondary).on_baseline((x + 4, 912))
        self.play(Vanish(self.meters), seconds=0.4)
        self.play(Send(first, halves), seconds=1.2)
        self.play(Appear(signs), seconds=0.5)
        told = InTurn(Appear(halved, self.peak), Motion(), shares=(1, 6))
        self.play(told, Process(lambda turn: self._light(share, turn)), seconds=4, fills=True)

    def _connect(self, index: int) -> None:
        theme, supply, meter = self.theme, self.data.supplies[index], self.meters[index]
        self._come_back()
        system, start, share = supply.system, self._share, float(supply.share)
        board = shelf(_BOARD, system, self.model, theme)
        name = beside(self.label("name", theme.off_chip, 44, "bold", name=system.name), _BOARD, "above")
        rate = beside(
            self.label("supplied", theme.link, 44, "bold", rate=system.bandwidth), _BOARD, "below", 24
        )
        leaving = [self.source, self.ratio] if index else [self.source]
        old, self.pipe = self.pipe, self._pipe(system.bandwidth)
        self.source, self.ratio = VGroup(board, name, rate), self._ratio(supply, self.data.demand)

        def settle(amount: float) -> None:
            self._light(start * (1 - amount) + share * amount)
            meter.show(share * amount, printed(share * amount, "%", 2))

        self.play(Swap(leaving, self.source))
        self.play(self._replace(old), Process(settle, ease), seconds=1.5)
        ratio = InTurn(Appear(self.ratio), Motion(), shares=(1, 3))
        self.play(self._running(2), ratio, seconds=3.5, fills=True)

    def _step_aside(self, keeping: Things, detour: Things) -> Motion:
        self._hidden, self._detour = self.picture(but=keeping), detour
        return Swap(self._hidden, detour)

    def _come_back(self) -> None:
        if self._detour:
            self.play(Swap(self._detour, self._hidden), seconds=0.7)
            self._detour = ()

    def _follow_a_lane(self, supply: Supply) -> None:
        theme, share = self.theme, float(supply.share)
        self.cycles = cycles = Cycles(_CYCLES, share, theme)
        x, y = max(self.die.sm_boxes, key=lambda box: (round(box.right), -box.top)).center
        pointer = [line([(x + 12, y), (_CYCLES.left - 40, y), _CYCLES.at(0, 0.06)], theme.text, 2)]
        pointer.append(dot((x, y), 12, stroke=theme.text, width=3))
        name = self.label("one_lane", theme.text, BODY, "bold").on_baseline(_CYCLES.at(0, 0, dy=-20))
        rate = self.label("one_in", theme.lanes, LARGE, "bold", share=supply.share)
        rate.on_baseline(_CYCLES.at(1, 0, dy=-20), "right")
        keeping = self.die, self.lanes, self.busy, self.ratio, self.meters
        self.play(
            self._step_aside(keeping, [cycles, layer(pointer, IN_FLIGHT), name, rate]), self.note("schematic")
        )
        turning = Process(lambda turn: self._light(share, turn))
        self.play(Process(cycles.show), turning, seconds=4, fills=True)

    def _ratio(self, supply: Supply, demand: Figure) -> Label:
        key = "short" if supply.system.bandwidth < demand else "enough"
        words = self.label(key, self.theme.secondary, supply=supply.system.bandwidth, demand=demand)
        return words.on_baseline((84, 912))

    def _bore(self, rate: Figure) -> Box:
        return Box.around(_PIPE.center, _PIPE.width, float(rate / self._per_pixel))

    def _pipe(self, rate: Figure) -> Pipe:
        return full_pipe(self._bore(rate), self.theme)

    def _replace(self, old: Pipe) -> Motion:
        new = self.pipe
        walls = Morph([old.wall, old.collars], [new.wall, new.collars])
        return InTurn(Vanish(old.packets), walls, Appear(new.packets), shares=(1, 4, 1))

    def _running(self, trips: int) -> Motion:
        pipe = self.pipe
        return Process(lambda progress: pipe.run(1 + trips * progress))

    def _light(self, share: float, turn: float = 0) -> None:
        """Light this share of the lanes, starting `turn` of the way through them."""
        count, self._share = self.lanes.count, share
        lit = (np.arange(count) - round(turn * count)) % count < round(share * count)
        self.lanes.paint(self._inks[lit.astype(int)])
        self.busy.show(printed(share, "%", 2))
