"""The warp. The steps here are the closing ones: a block's warps on the partitions of an SM."""

from dataclasses import replace

from gpumodel.printing import printed
from gpuscenes.diagrams.block import Block
from gpuscenes.diagrams.sm import Sm, names
from gpuscenes.diagrams.warp import State
from gpuscenes.geometry import Box
from gpuscenes.kinds.threads.warp.data import BURST
from gpuscenes.kinds.threads.warp.filling import Filling
from gpuscenes.motion.base import InTurn, Motion, Replay, Stagger, Together
from gpuscenes.motion.presence import Appear, Pulse, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Glide, Send
from gpuscenes.parts.label import BODY, SMALL, beside
from gpuscenes.parts.paint import paint, set_veil
from gpuscenes.parts.shapes import rect, rect_curves
from gpuscenes.theme import rgb
from gpuscenes.widgets.readout import Readout

_BLOCK = Box(220, 184, 470, 590)
_SM = Box(750, 160, 1090, 650)
_ALONE = Box(400, 420, 1440, 240)
_PARTING = 190
_HERO = (750, 916)
_LOOKS: dict[str, State] = {"issued": "working", "ready": "done", "stalled": "stalled"}


class Drawing(Filling):
    def one_warp(self) -> None:
        theme, data = self.theme, self.data
        self.sm = sm = Sm(_SM, self.gpu, theme)
        self.team = Block(
            _BLOCK, data.parameters.block_size, int(self.gpu.warp_size), theme, "waiting", gap=28, padding=22
        )
        self.warps = self.team.warps
        self.titles = [
            beside(self.label("warp", size=SMALL, number=n), w.box, "left", 40)
            for n, w in enumerate(self.warps)
        ]
        for partition in sm.partitions:
            partition.warps.paint(theme.tint(theme.control, 0.22))
            partition.register_cells.paint(theme.tint(theme.on_chip, 0.22))
        paint(sm.lanes, theme.edge)
        self.seats = [(sm.partitions[home], data.homes[:n].count(home)) for n, home in enumerate(data.homes)]
        self.slots = [
            rect(Box(*home.warps.cells[seat]), theme.control, radius=2) for home, seat in self.seats
        ]
        words = [
            names(units, self.word(key))
            for units, key in (
                (sm.schedulers, "scheduler"),
                (sm.registers, "registers"),
                (sm.lane_units, "lanes"),
            )
        ]
        set_veil([sm.tensors, sm.shared], 0.3)
        self.warps[0].show("done")
        self.play(
            Swap(self.picture(), [sm, words, self.team, self.titles[0]]), self.note("schematic"), seconds=1.2
        )
        self.play(self._seat(0), seconds=1.6)
        self.headline = Readout(_HERO, "1", self.word("busy"), theme.waste, theme.secondary)
        self.play(Recolor(sm.partitions[0].lanes, theme.lanes), Appear(self.headline))
        idle = [unit.frame for unit in sm.lane_units[1:]]
        self.play(Pulse(idle, theme.tint(theme.waste, 0.15), theme.waste), seconds=2, fills=True)

    def deal(self) -> None:
        self.play(*(warp.turn("done") for warp in self.warps), Appear(self.titles), Vanish(self.headline))
        dealt = (
            InTurn(self._seat(n), Recolor(self.seats[n][0].lanes, self.theme.lanes), shares=(4, 1))
            for n in range(1, len(self.warps))
        )
        self.play(Stagger(dealt, span=0.35), seconds=3.5, fills=True)
        self.headline.show(str(self.data.busy_partitions))
        paint(self.headline.number, self.theme.lanes)
        self.play(Appear(self.headline), seconds=0.8)

    def own_registers(self) -> None:
        self.shares = []
        for home, seat in self.seats:
            place = home.registers.room.columns(home.warps.count, 3)[seat]
            self.shares.append(rect(place, self.theme.on_chip, radius=2))
        claims = (
            Together(Pulse(warp.cells, self.theme.on_chip), Send(slot, share))
            for warp, slot, share in zip(self.warps, self.slots, self.shares, strict=True)
        )
        self.play(Stagger(claims, span=0.3), seconds=4, fills=True)

    def issue(self) -> None:
        self.tracks = [replace(warp.box, top=warp.box.bottom + 4, height=7) for warp in self.warps]
        self.bars = [rect(replace(track, width=0), self.theme.control, radius=3) for track in self.tracks]
        legend = beside(self.label("progress", self.theme.control, SMALL), _BLOCK, "below", 46)
        self.play(
            self._announce(str(self.data.cycles[0].count("issued")), "per_cycle"),
            Appear(self.bars, legend),
            self.note("illustrative"),
            seconds=0.8,
        )
        self.play(Replay(2 * BURST, self._cycle), seconds=4, fills=True)

    def drift(self) -> None:
        later = range(2 * BURST, len(self.data.cycles))
        self.play(Replay(len(later), lambda step: self._cycle(later[step])), seconds=7, fills=True)

    def resident(self) -> None:
        theme, partitions = self.theme, self.sm.partitions
        count = partitions[0].warps.count

        def fill(last: int) -> None:
            for partition in partitions:
                partition.warps.paint(
                    [rgb(theme.tint(theme.control, 0.6 if n <= last else 0.22)) for n in range(count)]
                )
                cells = partition.register_cells.cells
                filled = cells[:, 0] < partition.registers.room.at((last + 1) / count, 0)[0]
                partition.register_cells.paint(
                    [rgb(theme.tint(theme.on_chip, 0.6 if f else 0.22)) for f in filled]
                )

        reason = self.label("resident_sum", theme.secondary).on_baseline((_SM.right, _HERO[1]), "right")
        self.play(Vanish(self.headline), seconds=0.4)
        self.play(Replay(count, fill), seconds=3, fills=True)
        self.headline = Readout(
            _HERO, printed(self.gpu.sm.max_threads), self.word("resident"), theme.lanes, theme.secondary
        )
        self.play(Recolor(self.sm.lanes, theme.lanes), Appear(self.headline, reason))

    def disagree(self) -> None:
        first, lists = self.warps[0], self.data.lists
        self.play(Vanish(self.picture(but=first)), first.turn("working"), self.note("one_warp"))
        self.play(first.reshape(_ALONE), seconds=1.5)
        digits = first.write(lists.a, self.theme.background, BODY)
        self.play(Appear(digits), seconds=0.6)
        self.play(Pulse(first.cells, self.theme.control), seconds=2, fills=True)
        threshold = self.data.threshold
        ways = [
            beside(self.label(key, face="mono", max_width=296), _ALONE.moved(dy=dy), "left", 24)
            for key, dy in (("one_way", -_PARTING), ("other_way", _PARTING))
        ]
        partings = (
            Glide([cell, digit], by=(0, -_PARTING if value > threshold else _PARTING))
            for cell, digit, value in zip(first.cells, digits, lists.a, strict=True)
        )
        self.play(*partings, Appear(ways), seconds=2)

    def _seat(self, warp: int) -> Motion:
        return Send(rect(self.warps[warp].box, self.theme.lanes), self.slots[warp])

    def _announce(self, number: str, key: str) -> Motion:
        old, self.headline = (
            self.headline,
            Readout(_HERO, number, self.word(key), self.theme.lanes, self.theme.secondary),
        )
        return Swap(old, self.headline)

    def _cycle(self, cycle: int) -> None:
        theme, cycles = self.theme, self.data.cycles
        most = max(history.count("issued") for history in zip(*cycles, strict=True))
        colors = {"issued": theme.lanes, "ready": theme.control, "stalled": theme.waste}
        paint(self.sm.lanes, theme.edge)
        for number, state in enumerate(cycles[cycle]):
            self.warps[number].show(_LOOKS[state])
            paint(self.slots[number], colors[state])
            if state == "issued":
                paint(self.seats[number][0].lanes, theme.lanes)
            done = sum(states[number] == "issued" for states in cycles[: cycle + 1])
            track = self.tracks[number]
            self.bars[number].set_curves(rect_curves(replace(track, width=track.width * done / most), 3))
        self.headline.show(str(cycles[cycle].count("issued")))
