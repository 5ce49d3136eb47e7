"""One pull back, from a pair of numbers to the grid, with the hardware that serves each level."""

from gpuscenes.kinds.threads.nesting import Nesting
from gpuscenes.kinds.threads.thread_hierarchy.data import HierarchyData
from gpuscenes.kinds.threads.thread_hierarchy.world import FEW, World
from gpuscenes.kit import (
    Appear,
    Draw,
    Grow,
    InTurn,
    Motion,
    Send,
    Stage,
    Stagger,
    Things,
    Vanish,
    around,
    view,
)

_ROOM_FOR_A_NAME = 0.8


class Drawing(Stage[HierarchyData]):
    @view
    def world(self) -> World:
        return World(self)

    @view
    def levels(self) -> Nesting:
        given, keys = self.data.parameters, ("grid", "block", "warp", "thread")
        words = [(self.text.figure(key, self.theme.lanes), self.text.name(f"{key}_size")) for key in keys]
        return Nesting(given.blocks, given.block_size, int(self.gpu.warp_size), words, self.theme)

    def pairs(self) -> None:
        world = self.world
        self.cut_to(world.captions, world.first.cells[:FEW])
        self.play(Appear(world.first, world.captions), seconds=0.6)
        self.play(Stagger(map(Appear, world.a[: FEW + 1], world.b)), seconds=2, fills=True)
        self.play(
            Appear(world.a, world.b),
            self.hero.count(FEW, self.data.threads, self.word("pairs"), self.theme.off_chip),
            seconds=2.5,
            fills=True,
        )

    def thread(self) -> None:
        self.play(self.spotlight(around(self.world.own), self.world.captions), seconds=0.7)
        self.play(self.world.add_own(), seconds=2.5, fills=True)
        self.play(self._name("thread", self.world.own))

    def warp(self) -> None:
        world = self.world
        self.play(self.pull_back(), world.first.turn("done"), seconds=2.2)
        self.play(
            self._name("warp", world.first),
            self.hero.show(self.gpu.warp_size, self.word("threads"), self.theme.lanes),
        )
        self.play(Appear(world.scheduler), Draw(world.wires), seconds=1.5, fills=True)

    def lockstep(self) -> None:
        self.play(self.world.issue(), seconds=3, fills=True)

    def block(self) -> None:
        world, team = self.world, self.world.team
        self.play(Vanish(self.picture(but=world.first)), seconds=0.5)
        self.play(
            self.look_at(team, fill=_ROOM_FOR_A_NAME),
            Stagger(map(Appear, [*team.warps, team.frame])),
            seconds=2.2,
        )
        count = self.hero.show(
            self.data.parameters.block_size,
            self.word("threads"),
            self.theme.lanes,
            working=self.word("block_sum"),
        )
        self.play(self._name("block", team), count)
        self.play(Stagger(warp.turn("working") for warp in team.warps), seconds=2, fills=True)

    def one_sm(self) -> None:
        world, sm = self.world, self.passing(self.world.sm)
        resting = (warp.turn("done") for warp in world.team.warps)
        self.play(
            self.look_at(world.team, sm, fill=0.9), Appear(sm), *resting, self.note("schematic"), seconds=1.5
        )
        self.play(world.move_in(), self._name("sm", sm))
        written, stored, read = self.passing(world.relay())
        self.play(
            Grow(written),
            self.term("shared", sm.shared, self.theme.on_chip, "below", stays=False),
            seconds=0.5,
        )
        self.play(
            InTurn(Send(written, stored, bend=0.1), Send(stored, read, bend=-0.1)), seconds=2.6, fills=True
        )

    def grid(self) -> None:
        world = self.world
        self.play(Appear(world.frames, world.field), Vanish(world.team), self.note(None), seconds=0.5)
        self.play(self.look_at(world.frames, fill=_ROOM_FOR_A_NAME), seconds=2.8)
        self.play(
            self._name("grid", world.frames),
            self.hero.show(
                len(world.frames), self.word("blocks"), self.theme.lanes, working=self.word("grid_sum")
            ),
        )

    def any_order(self) -> None:
        world = self.world
        self.play(
            self.look_at(world.frames, world.chip, fill=0.9),
            Appear(world.chip),
            self.note("one_order"),
            seconds=1.4,
        )
        self.play(self._name("grid", world.frames), self._name("gpu", world.chip), seconds=0.5)
        self.play(world.deal(), seconds=4, fills=True)

    def nesting(self) -> None:
        self.switch_to(self.levels)
        self.play(self.levels.open_out(), self.note(None), seconds=5, fills=True)

    def _name(self, key: str, thing: Things) -> Motion:
        return self.term(
            key,
            around(thing, margin=around(thing).width / 60),
            self.theme.lanes,
            "above",
            "left",
            stays=False,
        )
