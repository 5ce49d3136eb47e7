"""The middle steps: what a split costs in time, and how sorting the data mends it."""

from dataclasses import replace

from manim import VGroup

from gpumodel.printing import printed
from gpuscenes.diagrams.warp import by_mask
from gpuscenes.geometry import Box
from gpuscenes.kinds.threads.simt.lockstep import FIRST_PATH, SECOND_PATH, Lockstep
from gpuscenes.kinds.threads.simt.runs import WarpRun
from gpuscenes.kinds.threads.simt.table import LANES, Bars
from gpuscenes.kinds.threads.simt.timeline import Timeline, time_arrow
from gpuscenes.motion.base import InTurn, Motion, Stagger, Together
from gpuscenes.motion.presence import Appear, Dim, Draw, Pulse, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Glide, Morph
from gpuscenes.parts.label import BODY, FIGURE, LARGE, SMALL, Label, beside
from gpuscenes.parts.paint import IN_FLIGHT, Things, box_of, layer, shift
from gpuscenes.parts.shapes import dashed, line, rect
from gpuscenes.widgets.readout import Readout

_WIDE = Box(200, LANES.top, 1640, LANES.height)
_PANELS = Box(200, 230, 1640, 624)


class Costs(Lockstep):
    def cost(self) -> None:
        table, theme = self.table, self.theme
        lines = (FIRST_PATH, SECOND_PATH)
        self.slabs = [table.rows[line] for line in lines]
        places = self._timeline(LANES, table.run).places
        names = [VGroup(table.listing.lines[line], table.counts[line]) for line in lines]
        kept: Things = [self.slabs, names, table.bars, self.bars_name, table.heading, self.headline]
        self.play(
            Vanish(self.picture(but=kept)),
            table.bars.change(table.run.x),
            Recolor(table.bars, theme.off_chip),
            self._rename("inputs", theme.off_chip),
            self.note("to_scale"),
        )
        self.arrow = time_arrow(96, LANES.top, LANES.bottom, self.word("time"), theme)
        self.play(
            *(slab.reshape(place) for slab, place in zip(self.slabs, places, strict=True)),
            *(
                Glide(name, by=(0, place.center[1] - slab.box.center[1]))
                for name, slab, place in zip(names, self.slabs, places, strict=True)
            ),
            Draw(self.arrow),
            seconds=2,
            fills=True,
        )
        lit = (s.turn(by_mask(path.mask)) for s, path in zip(self.slabs, table.run.paths, strict=True))
        self.play(InTurn(*lit), seconds=1.5, fills=True)
        self.play(self._announce(self._time_count(self.data.slowdown)))

    def waste(self) -> None:
        busy = self._hero(self._time_count(1), self._busy_count(self.table.run.utilisation))[1]
        self.headline.add(busy)
        self.play(self._show_idle(), InTurn(Appear(busy), Motion(), shares=(1, 3)), seconds=4, fills=True)

    def lone(self) -> None:
        table, run = self.table, self.data.lone
        counts = [table.counts[line] for line in (FIRST_PATH, SECOND_PATH)]
        recounted = [
            beside(Label(str(path.active), self.theme.secondary, LARGE), slab.box, "right", 24)
            for path, slab in zip(run.paths, self.slabs, strict=True)
        ]
        self.play(table.bars.change(run.x), seconds=1.5)
        turns = (slab.turn(by_mask(path.mask)) for slab, path in zip(self.slabs, run.paths, strict=True))
        self.play(*turns, Swap(counts, recounted), seconds=1.5)
        self.play(self._show_idle(), seconds=2, fills=True)

    def two_warps(self) -> None:
        theme, runs = self.theme, self.data.unsorted
        self.halves = _WIDE.columns(len(runs), 50)
        self.timelines = [self._timeline(half, run) for half, run in zip(self.halves, runs, strict=True)]
        self.cells = [cell for timeline in self.timelines for cell in timeline.slabs[0].boxes]
        self.bars = Bars(self.cells, [value for run in runs for value in run.x], theme.off_chip)
        width = len(runs[0].x)
        names = [
            beside(self.label("warp", size=SMALL, number=n), half, "above", 14)
            for n, half in enumerate(self.halves)
        ]
        self.play(
            Vanish(self.picture(but=[self.slabs, self.table.bars, self.arrow, self.headline])), seconds=0.5
        )
        self.play(
            *(Morph(old, new) for old, new in zip(self.slabs, self.timelines[0].slabs, strict=True)),
            Morph(self.table.bars, self.bars.bars[:width]),
            seconds=1.4,
        )
        self.play(Appear(self.bars, names), seconds=0.7)
        self.play(self.timelines[1].run(), seconds=2, fills=True)
        self.tags = self._tags(runs)
        self.play(Appear(self.tags), seconds=0.6)

    def sort(self) -> None:
        old, order = self.bars, self.data.order
        self.bars = Bars(self.cells, [old.values[i] for i in order], self.theme.off_chip)
        self.play(Dim(self.timelines, level=0.25), Vanish(self.tags), seconds=0.6)
        moves = (Morph(old.bars[i], bar) for i, bar in zip(order, self.bars.bars, strict=True))
        self.play(Stagger(moves, span=0.7), seconds=3, fills=True)

    def agree(self) -> None:
        theme, runs = self.theme, self.data.grouped
        self.play(Vanish(self.timelines, self.headline), seconds=0.5)
        self.timelines = [self._timeline(half, run) for half, run in zip(self.halves, runs, strict=True)]
        self.play(*(timeline.run() for timeline in self.timelines), seconds=2, fills=True)
        top = self.timelines[0].box.bottom + 8
        spare = Box(_WIDE.left, top, _WIDE.width, _WIDE.bottom - top)
        corners = [spare.at(*corner) for corner in ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))]
        saved = self.label("saved", theme.lanes, LARGE).at(spare.center)
        counts = self._time_count(1), self._busy_count(runs[0].utilisation)
        self.play(Appear(self._tags(runs), dashed(corners, theme.idle), saved), Appear(self._hero(*counts)))

    def paths(self) -> None:
        theme, splits = self.theme, self.data.splits
        self.unit = _PANELS.height / float(splits[-1].slowdown)
        self.timelines, self.factors = [], []
        heads = []
        for split, place in zip(splits, _PANELS.columns(len(splits), 44), strict=True):
            timeline = Timeline(place, split.masks, [self.unit] * len(split.masks), theme)
            self.timelines.append(timeline)
            heads.append(beside(self.label("paths", size=LARGE, paths=split.paths), place, "above", 20))
            self.factors.append(self._factor(timeline, float(split.slowdown), theme.lanes, 0))
        arrow = time_arrow(96, _PANELS.top, _PANELS.bottom, self.word("time"), theme)
        self.play(Swap(self.picture(), [heads, arrow]), seconds=0.8)
        # All start together and run at one speed, so the finishes show the cost.
        end = len(splits[-1].masks)
        races = (
            InTurn(line.run(), Appear(factor), Motion(), shares=(len(line.slabs), 0.6, end - len(line.slabs)))
            for line, factor in zip(self.timelines, self.factors, strict=True)
        )
        self.play(*races, seconds=4, fills=True)
        self.headline = self._share(sum(splits[-1].masks[0]), float(splits[-1].utilisation))
        self.play(Appear(self.headline), seconds=0.7)
        self.marks: list[VGroup] = []

    def measured(self) -> None:
        self.marks = self._marks([float(split.inside_warps) for split in self.data.measured])
        self.play(self.note("measured_note"), seconds=0.5)
        self.play(Stagger(map(Draw, self.marks)), seconds=3, fills=True)

    def apart(self) -> None:
        theme, single = self.theme, self.data.splits[0]
        self.play(Vanish(self.marks, self.factors), seconds=0.5)
        factors = [self._factor(line, float(single.slowdown), theme.lanes, 0) for line in self.timelines]
        old, self.headline = self.headline, self._share(sum(single.masks[0]), float(single.utilisation))
        self.play(
            *(line.slabs[0].turn("working") for line in self.timelines),
            *(slab.turn("waiting") for line in self.timelines for slab in line.slabs[1:]),
            seconds=2,
            fills=True,
        )
        marks = self._marks([float(split.between_warps) for split in self.data.measured])
        # The times stand where the warps now finish, and the slabs that no longer run make way.
        for labels in (factors, [mark[1] for mark in marks]):
            for label, timeline in zip(labels, self.timelines, strict=False):
                shift(label, dy=self.unit - timeline.box.height)
        before = [timeline.box.inset(-14, -6) for timeline in self.timelines[1:]]
        ghosts = [dashed([b.at(0, 0), b.at(0, 1), b.at(1, 1), b.at(1, 0)], theme.idle) for b in before]
        saved = self.label("saved", theme.lanes, LARGE, max_width=before[-1].width - 30).at(before[-1].center)
        self.play(Swap([timeline.slabs[1:] for timeline in self.timelines], [ghosts, saved]), seconds=0.6)
        self.play(Appear(factors), *map(Draw, marks), Swap(old, self.headline), seconds=1.2)

    def _timeline(self, box: Box, run: WarpRun) -> Timeline:
        scale = LANES.height / sum(path.cost for path in self.data.mixed.paths)
        heights = [path.cost * scale for path in run.paths]
        return Timeline(box, [path.mask for path in run.paths], heights, self.theme)

    def _tags(self, runs: tuple[WarpRun, ...]) -> list[VGroup]:
        """The name of each path, on its slab."""
        first = self.data.mixed.paths[0].line
        tags = []
        for run, timeline in zip(runs, self.timelines, strict=True):
            for path, place in zip(run.paths, timeline.places, strict=True):
                key = "first_path" if path.line == first else "second_path"
                plate = rect(Box.around(place.center, 130, 52), self.theme.background, radius=12)
                name = self.label(key, size=BODY, face="mono", max_width=116).inside(plate)
                tags.append(VGroup(layer(plate, IN_FLIGHT), name))
        return tags

    def _show_idle(self) -> Motion:
        idle = (
            [c for c, state in zip(s.cells, s.states, strict=True) if state == "masked"] for s in self.slabs
        )
        return Together(*(Pulse(cells, self.theme.tint(self.theme.waste, 0.5)) for cells in idle))

    def _time_count(self, factor: float) -> tuple[str, str, str]:
        color = self.theme.waste if factor > 1 else self.theme.lanes
        return self.word("slowdown", factor=factor), "the_time", color

    def _busy_count(self, share: float) -> tuple[str, str, str]:
        return printed(share, "%", 2), "lanes_busy", self.theme.lanes

    def _factor(self, timeline: Timeline, factor: float, color: str, across: int) -> Label:
        """A time under a panel, at its left end or its right."""
        label = self.label("slowdown", color, FIGURE, "bold", factor=round(factor, 2))
        return label.at(timeline.box.at(across, 1, dy=42), "right" if across else "left")

    def _marks(self, factors: list[float]) -> list[VGroup]:
        marks = []
        for timeline, factor in zip(self.timelines, factors, strict=False):
            reach = replace(timeline.box, height=factor * self.unit).inset(-10, 0)
            rule = layer(line([reach.at(0, 1), reach.at(1, 1)], self.theme.text, 6), IN_FLIGHT)
            marks.append(VGroup(rule, self._factor(timeline, factor, self.theme.text, 1)))
        return marks

    def _share(self, active: int, share: float) -> VGroup:
        theme = self.theme
        hero = Readout(
            (_PANELS.left, 820), printed(share, "%"), self.word("lanes_busy"), theme.lanes, theme.secondary
        )
        reason = self.label("share", theme.secondary, active=active)
        return VGroup(hero, reason.on_baseline(box_of(hero).at(0, 0, dy=-30)))
