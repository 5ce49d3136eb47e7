"""From one load's way across the die to a race between the levels."""

import math

from manim import VGroup

from gpumodel.printing import printed
from gpuscenes.diagrams.die import FULL_SIZE, Die
from gpuscenes.diagrams.hierarchy import Hierarchy
from gpuscenes.diagrams.levels import LEVELS, Level
from gpuscenes.geometry import CONTENT, between
from gpuscenes.kinds.memory.locator import Locator
from gpuscenes.kinds.memory.memory_hierarchy.data import HierarchyData
from gpuscenes.kinds.memory.memory_hierarchy.tracks import Tracks
from gpuscenes.motion.base import InTurn, Motion, Process, Stagger, Together
from gpuscenes.motion.presence import Appear, Draw, Grow, Pulse, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Flow, Glide, Morph, Send, Zoom
from gpuscenes.parts.label import BODY, FIGURE, LARGE, SMALL, Label, beside
from gpuscenes.parts.paint import IN_FLIGHT, box_of, layer
from gpuscenes.parts.shapes import dot, line, rect
from gpuscenes.stage import Stage
from gpuscenes.widgets.readout import Readout

_HERO = (1280, 350)
_RACERS = LEVELS[1:]
_REUSES = 4


class Drawing(Stage[HierarchyData]):
    def one_load(self) -> None:
        theme = self.theme
        self.die = die = Die(FULL_SIZE, self.gpu, theme)
        # The stack furthest right, so that nothing crosses over when the route straightens.
        source = max(range(len(die.stacks)), key=lambda stack: round(box_of(die.stacks[stack]).left))
        self.stack = die.stacks[source]
        *way, (x, y) = die.memory_routes()[source]
        boxes = die.sm_boxes
        nearest = min(range(len(boxes)), key=lambda sm: math.dist(boxes[sm].center, (x, 0)))
        self.asker, home = die.sms[nearest], boxes[nearest].center
        way += [(home[0], y), home]
        names = die.stack_labels(self.word("level_memory"), self.word("stack")), die.l2_label(self.word("l2"))
        code = self.label("load", theme.text, FIGURE, "mono", max_width=440).on_baseline((1400, 470))
        question = Readout((1400, 630), "?", self.word("cycles"), theme.link, theme.secondary)
        number = layer(
            dot(between(way[0], way[1], 0.4), 14, theme.link, theme.background, width=3), IN_FLIGHT
        )
        self.play(Appear(die, names), self.note("schematic"), seconds=0.7)
        self.play(Recolor(self.asker, theme.lanes, theme.text), Appear(code))
        self.play(Draw(line(way[::-1], theme.link, 6)), seconds=1.5, fills=True)
        self.play(Grow(number), Appear(question), seconds=0.4)
        self.play(Glide(number, home, via=way[1:-1]), seconds=1.5, fills=True)

    def unfold(self) -> None:
        theme, die = self.theme, self.die
        self.row = row = Hierarchy(CONTENT, self.data.capacities, theme)
        stores = row.stores
        old = [die.silicon, self.asker, die.l2, self.stack]
        new = [row.chip, row.sm, stores["l2"].frame, stores["memory"].frame]
        places = [
            self.label("chip", theme.secondary).at(row.chip_box.at(0, 0, 28, 46), "left"),
            self.label("sm", theme.lanes).at(row.sm_box.at(0, 0, 28, 44), "left"),
            beside(self.label("lanes", theme.lanes, BODY, "bold"), row.lanes.box, "above"),
        ]
        self.play(Vanish(self.picture(but=old)), self.note("log_sizes"), seconds=0.7)
        self.play(Morph(old, new), seconds=1.8)
        self.play(Appear(row.lanes, places), seconds=0.6)
        arrivals = []
        for level, store in stores.items():
            name = beside(self.label(f"level_{level}", store.tone, BODY, "bold"), store.box, "above")
            arrivals.append(Together(Draw(row.wires[level]), Appear(store, name)))
        self.play(Stagger(arrivals), seconds=2.4, fills=True)

    def registers(self) -> None:
        self._introduce("registers")

    def shared(self) -> None:
        self._introduce("shared")

    def l2(self) -> None:
        self._introduce("l2")

    def memory(self) -> None:
        self._introduce("memory")

    def distances(self) -> None:
        theme, row = self.theme, self.row
        self.tracks = tracks = Tracks(row, self.data.waits, theme)
        words = self.picture(but=[row.lanes.frame, *row.stores.values()])
        self.play(Vanish(words), self._light("memory", False), seconds=0.6)
        self.play(
            Morph(row.lanes.frame, tracks.lanes.frame),
            *(Zoom(store, store.box, tracks.stores[level].box) for level, store in row.stores.items()),
            self.note("waits_note"),
            seconds=2.5,
            fills=True,
        )
        names = [
            self.label("lanes", theme.lanes, BODY, "bold").at(tracks.lanes.box.at(0, 1, -24, -20), "right")
        ]
        for level, store in tracks.stores.items():
            held = self.data.capacities.of(level)
            name = self.label("holding", store.tone, SMALL, name=self.word(f"level_{level}"), capacity=held)
            names.append(name.at(store.box.at(1, 0.5, 20, -24), "left"))
        x, y = tracks.ruler_end
        unit = self.label("ruler", theme.secondary, SMALL).at((x + 20, y), "left")
        self.play(Draw(tracks.roads.values(), tracks.drops), Appear(names, tracks.lanes, tracks.ruler, unit))
        self.play(Appear(self._wait_label("registers")))

    def near_trips(self) -> None:
        self.clock = Readout(_HERO, "0", self.word("cycles"), self.theme.link, self.theme.secondary)
        self.play(Appear(self.clock), seconds=0.4)
        self._trip("shared", 1.2)
        self.linger(1, fills=True)
        self._trip("l2", 2.5)

    def far_trip(self) -> None:
        self._trip("memory", 4.5)

    def race(self) -> None:
        theme, tracks, waits = self.theme, self.tracks, self.data.waits
        total = self.data.race_cycles
        self.counts = {
            level: Label("0", theme.text, FIGURE + 10, "bold", tabular=True).at(
                (tracks.lanes.box.left - 24, tracks.route(level)[0][1]), "right"
            )
            for level in _RACERS
        }
        heading = self.label("delivered", theme.secondary, SMALL, max_width=150)
        self.tally = VGroup(heading.at(tracks.lanes.box.at(0, 0, -24, 60), "right"), *self.counts.values())

        def run(progress: float) -> None:
            cycles = total * progress
            tracks.show(dict.fromkeys(_RACERS, cycles))
            self.clock.show(printed(round(cycles)))
            for level, count in self.counts.items():
                count.set_text(printed(math.floor(cycles / waits.of(level).value + 1e-9)))

        run(0)
        self.play(Appear(self.tally, tracks.packets.values()), seconds=0.5)
        self.play(Process(run), seconds=6, fills=True)

    def stay_close(self) -> None:
        theme, tracks = self.theme, self.tracks
        far, near = tracks.stores["memory"].box, tracks.stores["shared"].box
        start, end = tracks.route("memory")
        tile = rect(near.inset(14).moved(far.left - near.left, far.center[1] - near.center[1]), theme.link)
        ratio = Readout(_HERO, self.word("ratio"), self.word("sooner"), theme.on_chip, theme.secondary)
        working = self.label("ratio_sum", theme.secondary).on_baseline((_HERO[0], _HERO[1] - 104))
        self.play(Vanish(self.tally, tracks.packets.values()), Swap(self.clock, [ratio, working]))
        self.play(Grow(layer(tile, IN_FLIGHT)), seconds=0.4)
        turn = [(end[0] - 36, start[1]), (end[0] - 36, near.center[1])]
        self.play(Glide(tile, near.center, via=turn), seconds=2, fills=True)
        lane = rect(near.inset(34).moved(tracks.lanes.box.center[0] - near.center[0]), theme.link)
        self.play(InTurn(*(Send(tile, lane, absorb=True) for _ in range(_REUSES))), seconds=2.4, fills=True)

    def miniature(self) -> None:
        locator = Locator(self)
        frames = [self.tracks.lanes.frame, *(store.frame for store in self.row.stores.values())]
        self.play(Send(frames, [locator.lanes, *locator.stores.values()]), seconds=1.6)
        self.play(Appear(locator), locator.mark("memory"), seconds=0.7)
        stream = Flow([self.tracks.route("memory")], self.theme.link, spacing=30, radius=10)
        self.play(stream, self._light("memory", True), seconds=3, fills=True)

    def _introduce(self, level: Level) -> None:
        theme, store = self.theme, self.row.stores[level]
        size = Label(printed(self.data.capacities.of(level)), store.tone, LARGE + 8, "bold", max_width=200)
        beside(size, store.box, "below", 22)
        keeper = beside(self.label(f"keeper_{level}", theme.secondary, SMALL), box_of(size), "below", 22)
        nearer = (self._light(other, False) for other in LEVELS[: LEVELS.index(level)][-1:])
        self.play(*nearer, self._light(level, True), Appear(size, offset=(0, -14)))
        stream = Flow([[store.box.center, self.row.lanes.box.center]], theme.link, spacing=46, radius=9)
        told = InTurn(Pulse(store.frame, stroke=theme.text), Appear(keeper), Motion(), shares=(2, 1, 3))
        self.play(stream, told, seconds=3, fills=True)

    def _light(self, level: Level, on: bool) -> Motion:
        store, theme = self.row.stores[level], self.theme

        def show(progress: float) -> None:
            store.cells.paint(theme.tint(store.tone, 0.5 + 0.5 * (progress if on else 1 - progress)))

        return Process(show)

    def _wait_label(self, level: Level) -> Label:
        wait = self.label(f"wait_{level}", self.theme.text, LARGE, "bold")
        return wait.at(self.tracks.stores[level].box.at(1, 0.5, 20, 22), "left")

    def _trip(self, level: Level, seconds: float) -> None:
        wait, packet = self.data.waits.of(level).value, self.tracks.packets[level]

        def run(progress: float) -> None:
            self.tracks.show({level: wait * min(progress, 1 - 1e-9)})
            self.clock.show(printed(round(wait * progress)))

        self.put(packet)
        self.play(Process(run), seconds=seconds, fills=True)
        self.play(Appear(self._wait_label(level)), Vanish(packet), seconds=0.5)
