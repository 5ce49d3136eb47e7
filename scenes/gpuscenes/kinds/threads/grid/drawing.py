"""A list is cut into blocks, which run in any order; then a picture is."""

import numpy as np
from manim import VGroup

from gpumodel.kernels.lists import list_sum
from gpuscenes.geometry import Box
from gpuscenes.kinds.threads.grid.data import Launch
from gpuscenes.kinds.threads.grid.photo_steps import PhotoSteps
from gpuscenes.kinds.threads.grid.ribbons import Ribbons
from gpuscenes.motion.base import Do, InTurn, Motion, Process, Schedule, Stagger, Together
from gpuscenes.motion.presence import Appear, Draw, Grow, Pulse, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Morph, Send
from gpuscenes.parts.label import FIGURE, HERO, LARGE, SMALL, SMALLEST, Label, in_a_row
from gpuscenes.parts.paint import IN_FLIGHT, box_of, layer
from gpuscenes.parts.shapes import arrow, dashed, line, rect
from gpuscenes.widgets.lists import Lists
from gpuscenes.widgets.readout import Readout
from gpuscenes.widgets.spans import TimeSpan

_FIRST_SHOWN = 12
_BASELINE = 865
_TIMELINE = Box(180, 740, 1080, 190)


class Drawing(PhotoSteps):
    def lists(self) -> None:
        theme = self.theme
        self.near = near = Lists(Box(180, 190, 1660, 710), list_sum(_FIRST_SHOWN), theme, work_height=190)
        places = [Box.around((box.center[0], near.work.center[1]), 64, 84) for box in near.a.boxes]
        self.adders = [rect(place, theme.lanes) for place in places]
        self.pluses = [Label("+", theme.background, FIGURE, "bold").inside(adder) for adder in self.adders]
        self.play(Appear(near))
        self.play(Stagger(map(Grow, self.adders, self.pluses)), seconds=1.2)
        sums = (
            InTurn(
                Together(*(Send(row.cells[i], adder, absorb=True) for row in (near.a, near.b))),
                Send(adder, near.c.cells[i]),
                Appear(near.c.numbers[i]),
                shares=(3, 3, 1),
            )
            for i, adder in enumerate(self.adders)
        )
        self.play(Stagger(sums, span=0.6), seconds=3, fills=True)

    def longer(self) -> None:
        theme, near, length = self.theme, self.near, self.data.parameters.length
        self.size, self.count = self.data.parameters.threads, self.data.blocks
        self.ribbons = ribbons = Ribbons(list_sum(length), self.count, self.size, theme)
        counter = Readout((180, _BASELINE), "", self.word("numbers"), theme.off_chip, theme.secondary)

        def grow(progress: float) -> None:
            shown = round(_FIRST_SHOWN + (length - _FIRST_SHOWN) * progress**2)
            ribbons.reveal(shown)
            counter.show(f"{shown:,}")

        grow(0)
        self.sums: VGroup = counter
        rows = list(zip((near.a, near.b, near.c), (ribbons.a, ribbons.b, ribbons.c), strict=True))
        small = [[rect(Box(*cell), theme.idle, radius=1) for cell in f.cells[:_FIRST_SHOWN]] for _, f in rows]
        self.play(Vanish(self.picture(but=[row.cells for row, _ in rows])), seconds=0.5)
        self.play(*(Morph(row.cells, cells) for (row, _), cells in zip(rows, small, strict=True)))
        self.play(Vanish(small), Appear(ribbons, self.sums), seconds=0.3)
        self.play(Process(grow), seconds=3, fills=True)

    def one_block(self) -> None:
        theme, ribbons = self.theme, self.ribbons
        self.row_name = name = self.label("block", theme.lanes, SMALL, "bold").at(
            (168, ribbons.boxes[0].top + 24), "right"
        )
        self.each = Readout(
            (960, _BASELINE), str(self.size), self.word("threads"), theme.lanes, theme.secondary
        )
        self.play(Grow(ribbons.cards[0]), Appear(name, self.each), seconds=1.2)
        self.linger(1, fills=True)
        self.play(self._run(self.data.in_order, until=1), seconds=2.5, fills=True)

    def divide(self) -> None:
        theme = self.theme
        self.warning = VGroup()
        self.cuts = [dashed(ends, theme.text, 3, 8) for ends in self.ribbons.cuts]
        self.play(self._clear_sums(), Stagger(map(Draw, self.cuts)), seconds=2.5, fills=True)
        self.play(self._division("quotient", "blocks", theme.text), Vanish(self.each), seconds=1.2)
        self.play(Pulse(self.cuts[-1], stroke=theme.waste), seconds=1.5, fills=True)

    def round_down(self) -> None:
        whole = self.data.whole_blocks
        self.play(self._division("floor", "rounded_down", self.theme.waste))
        self.play(Stagger(map(Grow, self.ribbons.cards[1:whole])), seconds=1.2)
        self.play(self._run(self.data.in_order, until=whole), seconds=3, fills=True)

    def missed(self) -> None:
        theme, ribbons, missing = self.theme, self.ribbons, self.data.leftover
        start = ribbons.length - missing
        box = Box.spanning([Box(*ribbons.c.cells[start]).at(0, 0), box_of(ribbons.c).at(1, 1)])
        tip = (box.center[0], box.bottom + 12)
        pointer = arrow([(tip[0], tip[1] + 70), tip], theme.waste, 5)
        name = self.label("missed", theme.waste, FIGURE, "bold").at((1840, _BASELINE - 20), "right")
        self.play(
            Process(lambda p: ribbons.mark_from(start, start + missing * p)),
            Draw(pointer),
            Appear(name),
            seconds=2,
        )
        self.play(Pulse(name, theme.text), seconds=2, fills=True)
        self.warning = VGroup(pointer, name)

    def round_up(self) -> None:
        ribbons, launch = self.ribbons, self.data.in_order
        arriving = [card for card in ribbons.cards if card.submobjects[0] not in self.mobjects]
        begun = self.count - 1 if len(arriving) == 1 else 0
        self.play(Vanish(self.warning), self._division("ceiling", "rounded_up", self.theme.lanes))
        self.play(Stagger(map(Grow, arriving)))
        self.play(self._run(launch, since=begun), seconds=2, fills=True)
        self.spare = self.label("spare", self.theme.secondary, LARGE).at((1840, _BASELINE - 14), "right")
        self.play(
            Appear(self.spare), Pulse(ribbons.frames[-1], stroke=self.theme.text), seconds=1.5, fills=True
        )

    def launch(self) -> None:
        theme, ribbons = self.theme, self.ribbons
        words = [
            ("call", theme.text),
            ("grid_size", theme.control),
            ("block_size", theme.lanes),
            ("arguments", theme.text),
        ]
        parts = [self.label(key, color, 68, "mono") for key, color in words]
        call = in_a_row((320, _BASELINE - 30), *parts, gap=0)
        left, right = box_of(parts[1]).at(0.8, 0)[0], box_of(parts[2]).left
        names = [
            self.label("blocks", theme.control).at((left, _BASELINE + 30), "right"),
            self.label("threads", theme.lanes).at((right, _BASELINE + 30), "left"),
        ]
        self.outline = rect(box_of(ribbons.frames).inset(-6, -8), stroke=theme.control, width=4, radius=14)
        name = self.label("grid", theme.control, LARGE, "bold").at(
            (160, box_of(self.outline).center[1]), "right"
        )
        self.play(
            Vanish(self.sums, self.spare, self.cuts),
            Draw(self.outline),
            Swap(self.row_name, name),
            seconds=1.5,
        )
        self.linger(1, fills=True)
        self.play(Appear(call))
        self.play(
            Appear(names[0]),
            Stagger(Pulse(n, theme.control) for n in ribbons.numbers),
            seconds=1.2,
            fills=True,
        )
        self.play(Appear(names[1]), Stagger(Pulse(f, stroke=theme.text) for f in ribbons.frames), seconds=1.2)
        self.timeline: list[VGroup | Label] = [call, *names]

    def in_order(self) -> None:
        self.right = Readout(
            (1330, _BASELINE), "0", self.word("correct"), self.theme.lanes, self.theme.secondary
        )
        self._replay(self.data.in_order)

    def shuffled(self) -> None:
        self._replay(self.data.shuffled)

    def side_by_side(self) -> None:
        self._replay(self.data.side_by_side)

    def deadlock(self) -> None:
        theme, ribbons = self.theme, self.ribbons
        (row,) = self._new_timeline(1)
        stuck = TimeSpan(row, self.word("stuck"), theme.waste, theme, LARGE)
        self.timeline.append(stuck)
        (x, y), (end, _) = ribbons.boxes[0].at(0.5, 1), ribbons.boxes[-1].at(0.5, 1)
        need = layer(arrow([(x, y), (x, y + 72), (end, y + 72), (end, y + 10)], theme.waste, 6), IN_FLIGHT)
        self.timeline.append(need)
        self.play(Recolor(ribbons.frames[0], stroke=theme.waste), Draw(need), seconds=2.5, fills=True)
        self.play(stuck.widen(), Pulse(ribbons.frames[-1], stroke=theme.text), seconds=3, fills=True)

    def second_kernel(self) -> None:
        theme, launch = self.theme, self.data.side_by_side
        self.linger(1.2)
        rows = self._new_timeline(launch.sms, Recolor(self.ribbons.frames[0], stroke=theme.lanes))
        self.play(self._dealt(launch, rows), seconds=3, fills=True)
        x = _TIMELINE.left + _TIMELINE.width * launch.turns / self.count + 10
        wall = line([(x, _TIMELINE.top), (x, _TIMELINE.bottom)], theme.control, 8)
        after = Box(x + 16, _TIMELINE.top, min(420, _TIMELINE.right - x - 16), _TIMELINE.height)
        second = TimeSpan(after, self.word("second"), theme.lanes, theme, LARGE)
        self.play(Draw(wall), seconds=0.6)
        self.play(second.widen(), seconds=1.5, fills=True)

    def _division(self, result: str, words: str, color: str) -> Motion:
        theme, old = self.theme, self.sums
        sign = self.label("division" if result == "quotient" else "rounding", theme.text, FIGURE)
        parts = sign, self.label(result, color, HERO, "bold"), self.label(words, color, LARGE)
        self.sums = in_a_row((180, _BASELINE), *parts, gap=22)
        return Swap(old, self.sums)

    def _clear_sums(self) -> Motion:
        return Do(lambda: self.ribbons.reveal(self.ribbons.length))

    def _run(self, launch: Launch, since: float = 0, until: float | None = None) -> Motion:
        starts, stop = np.array(launch.starts), launch.turns if until is None else until

        def show(progress: float) -> None:
            self.ribbons.run(np.clip(since + (stop - since) * progress - starts, 0, 1), launch.sums)

        return Process(show)

    def _new_timeline(self, sms: int, *also: Motion) -> list[Box]:
        rows = _TIMELINE.inset(0, 45 * (sms == 1)).rows(sms, 6)
        names = [
            self.label("sm", self.theme.secondary, SMALLEST, sm=sm).at(row.at(0, 0.5, dx=-14), "right")
            for sm, row in enumerate(rows)
        ]
        old, self.timeline = self.timeline, [*names]
        emptied = Do(lambda: self.right.show("0"))
        self.play(
            Swap(old, [names, self.right]), self._clear_sums(), emptied, self.note("time"), *also, seconds=0.7
        )
        return rows

    def _dealt(self, launch: Launch, rows: list[Box]) -> Motion:
        """Each block drops onto its SM's row as it runs, while the right answers are counted."""
        theme, ribbons, slots = self.theme, self.ribbons, []
        self.turns = []
        for block, (sm, start) in enumerate(zip(launch.places, launch.starts, strict=True)):
            tile = TimeSpan(rows[sm].columns(self.count, 6)[start], str(block), theme.lanes, theme, SMALL)
            number = ribbons.numbers[block]
            tag = rect(box_of(number).inset(-16, -8), theme.tint(theme.lanes, 0.3), theme.lanes)
            drop = Send([tag, number], tile)
            slots.append((start / launch.turns, (start + 1) / launch.turns, drop))
            self.turns.append(tile)
        self.timeline += self.turns
        count = Process(lambda p: self.right.show(f"{launch.correct[int(p * launch.turns + 1e-9)]:,}"))
        return Together(Schedule(*slots), self._run(launch), count)

    def _replay(self, launch: Launch) -> None:
        rows = self._new_timeline(launch.sms)
        pace = launch.turns / self.count
        self.play(self._dealt(launch, rows), seconds=max(2.5, 5 * pace), fills=True)
        self.linger(5 * (1 - pace) / 2 + 0.3, fills=True)
