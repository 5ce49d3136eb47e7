"""A list is cut into blocks, which run in any order; then a picture is."""

from gpumodel.kernels.lists import list_sum
from gpuscenes.kinds.threads.grid.data import GridData, Launch
from gpuscenes.kinds.threads.grid.photo import BESIDE, Photo
from gpuscenes.kinds.threads.grid.schedules import LOWER, STRIP, Deadlock, Gathering, Lone, Rival
from gpuscenes.kinds.threads.grid.strip import WIDE, Strip
from gpuscenes.kit import (
    APART,
    NEAR,
    Appear,
    Become,
    Box,
    Dim,
    Draw,
    Grow,
    InTurn,
    Morph,
    Motion,
    Process,
    Send,
    Stage,
    Stagger,
    Things,
    Together,
    Vanish,
    around,
    ease,
    rect,
    view,
)
from gpuscenes.widgets.lists import Lists

_FEW = 8


class Drawing(Stage[GridData]):
    @view
    def pairs(self) -> Lists:
        return Lists(WIDE.inset(0, APART), list_sum(_FEW), self.theme, work_height=APART)

    @view
    def strip(self) -> Strip:
        return Strip(self, *WIDE.inset(0, APART).rows((1.5, 1), gap=APART))

    @view
    def small_strip(self) -> Strip:
        return Strip(self, *Box(WIDE.left, STRIP.top, WIDE.width, STRIP.height).rows((1.1, 1), gap=NEAR))

    @view
    def lone(self) -> Lone:
        return Lone(self, self.small_strip)

    @view
    def rivals(self) -> list[Rival]:
        return [Rival(self, self.data.in_order, 0), Rival(self, self.data.side_by_side, 1)]

    @view
    def gathering(self) -> Gathering:
        return Gathering(self, self.small_strip)

    @view
    def stuck(self) -> Deadlock:
        return Deadlock(self)

    @view
    def photo(self) -> Photo:
        return Photo(self)

    def lists(self) -> None:
        pairs = self.pairs
        threads = [rect(pairs.column(i).inset(-3), stroke=self.theme.lanes, width=4) for i in range(_FEW)]
        self.play(Appear(pairs))
        sums = (
            InTurn(Draw(thread), Appear(total, offset=(0, -APART)))
            for thread, total in zip(threads, pairs.c.items, strict=True)
        )
        self.play(Together(*sums), seconds=3, fills=True)

    def longer(self) -> None:
        strip, length = self.strip, self.data.parameters.length
        strip.lengthen(_FEW / length)
        corner = Box.around(around(strip.inputs[0][0]).at(0, 0.5), NEAR, NEAR)
        self.play(
            Become(self.picture(), rect(corner)),
            Appear(self.passing(strip.inputs), strip.sums, strip.caption),
        )
        self.play(
            Process(strip.lengthen, ease),
            self.hero.count(_FEW, length, self.word("numbers"), self.theme.off_chip),
            seconds=3,
            fills=True,
        )

    def one_block(self) -> None:
        strip = self.strip
        size = self.hero.show(self.data.parameters.threads, self.word("threads"), self.theme.lanes)
        self.play(
            Grow(strip.cards[0]),
            self.term("block", around(strip.cards[0], margin=NEAR), self.theme.lanes, "right", stays=False),
            size,
            seconds=1.2,
        )
        self.play(strip.run(self.data.in_order, 0, 1), seconds=2.5, fills=True)

    def divide(self) -> None:
        strip = self.strip
        self.play(Stagger(map(Draw, strip.cuts)), seconds=2.5, fills=True)
        room = around(strip.cards[1:])
        self.play(
            self.hero.show(self.word("quotient"), self.word("blocks"), working=self.word("division"), at=room)
        )

    def round_down(self) -> None:
        whole = int(self.data.whole_blocks)
        self.play(
            self.hero.show(self.word("floor"), self.word("rounded_down"), self.theme.waste),
            Stagger(map(Grow, self.strip.cards[1:whole])),
            Appear(self.passing(self.strip.count("naive", self.theme.waste))),
            seconds=1.2,
        )
        self.play(self.strip.run(self.data.in_order, 1, whole), seconds=3, fills=True)

    def missed(self) -> None:
        strip = self.strip
        self.play(self.look_at(strip.end), seconds=1.5)
        self.play(
            Process(strip.mark_missed),
            self.hero.show(self.data.leftover, self.word("unwritten"), self.theme.waste),
            seconds=2,
            fills=True,
        )

    def round_up(self) -> None:
        strip, blocks = self.strip, int(self.data.blocks)
        begun = blocks - 1 if self.data.leftover else 1
        self.play(
            Stagger(map(Grow, strip.cards[begun:])),
            self.hero.show(self.word("ceiling"), self.word("rounded_up"), self.theme.lanes),
            self.pull_back(),
            seconds=1.5,
        )
        self.play(Appear(self.passing(strip.count("careful", self.theme.lanes))), seconds=0.6)
        self.play(strip.run(self.data.in_order, begun, blocks), seconds=2, fills=True)
        self.play(Appear(self.passing(strip.overhang())))

    def launch(self) -> None:
        large, small = self.strip, self.small_strip
        small.show(self.data.in_order, self.data.in_order.turns)
        self.play(Vanish(large.cuts, [card[2:] for card in large.cards]), seconds=0.3)
        self.play(
            Morph([[card[:2] for card in large.cards], large.caption], [small.cards, small.caption]),
            Become(large.sums, small.sums),
            seconds=1.3,
        )
        self.play(Draw(self.passing(small.outline())), seconds=1.2)
        self.play(
            InTurn(*map(Appear, self.passing(small.call(LOWER.inset(APART, 0))))), seconds=3, fills=True
        )

    def in_order(self) -> None:
        self._run(self.data.in_order)

    def shuffled(self) -> None:
        self._run(self.data.shuffled)

    def side_by_side(self) -> None:
        rivals, turns = self.rivals, self.data.side_by_side.turns
        self.play(Vanish(self.picture()), seconds=0.5)
        words = self.word("turns_on", count=rivals[-1].launch.sms)
        self.play(
            Appear(rivals), self.hero.follow(lambda: rivals[-1].turn, words, self.theme.lanes), seconds=0.7
        )
        self.play(*(rival.run(rival.launch, turns) for rival in rivals), seconds=1.5 * turns, fills=True)

    def deadlock(self) -> None:
        strip, stuck = self.small_strip, self.passing(self.stuck)
        self._empty_toy(self.lone)
        self.play(Send(strip.cards[0], stuck.first), Send(strip.cards[-1], stuck.last), Dim(strip.cards))
        self.play(stuck.turn_away(), seconds=2, fills=True)
        waiting = self.hero.count(0, 10 * self.data.blocks, self.word("idle_turns"), self.theme.waste)
        self.play(InTurn(*map(Draw, stuck.waits)), waiting, seconds=4, fills=True)
        self.play(self.hero.show("∞", self.word("idle_turns"), self.theme.waste), seconds=0.5)

    def second_kernel(self) -> None:
        launch, second = self.data.side_by_side, self.gathering
        self._empty_toy()
        self.play(self.small_strip.run(launch, 0, launch.turns), seconds=2, fills=True)
        self.play(Appear(second.results, offset=(0, -NEAR)), Appear(second.kernel, second.name))
        self.play(second.gather(), seconds=2.5, fills=True)

    def image(self) -> None:
        given = self.data.parameters
        self.switch_to(self.photo)
        self.play(Appear(self.photo.pixels), self.note(None), seconds=1.5)
        self.play(
            self._product(given.image_width, given.image_height, "pixels", BESIDE), seconds=2, fills=True
        )

    def tiles(self) -> None:
        photo, across = self.photo, int(self.data.across)
        self.play(self.look_at(photo.tiles[0], fill=0.7), Draw(photo.tiles[0]), seconds=1.4)
        name = self.tag(self.text.heading("square", self.theme.lanes), photo.tiles[0], "above")
        self.play(Appear(name), seconds=1, fills=True)
        self.play(self.pull_back(), Vanish(name), Stagger(map(Draw, photo.tiles[1:])), seconds=2)
        self.play(
            Appear(photo.spare), self._product(across, int(self.data.down), "blocks", BESIDE), seconds=1.2
        )

    def brighten(self) -> None:
        self.passing(self.photo.place)
        self.play(self.photo.brighten(), seconds=5, fills=True)
        self.play(Vanish(self.photo.place), seconds=0.3)

    def full_size(self) -> None:
        photo, (across, down) = self.photo, self.data.video_grid
        self.play(self.look_at(photo.video), Appear(photo.video), self.note("one_cell"), seconds=3)
        self.play(
            self.term("ours", around(photo.tiles), None, "left"),
            self._product(across, down, "blocks", None),
            seconds=2,
            fills=True,
        )

    def _product(self, across: int, down: int, key: str, room: Box | None) -> Motion:
        working = self.word("product", across=across, down=down)
        return self.hero.count(0, across * down, self.word(key), self.theme.lanes, working=working, at=room)

    def _empty_toy(self, *machine: Lone) -> None:
        strip = self.small_strip
        kept: Things = [strip.cards, strip.sums, strip.caption, *machine]
        self.play(Vanish(self.picture(but=kept)), strip.run(self.data.in_order, 0, 0), seconds=0.4)
        self.play(Appear(kept), Dim(strip.cards, level=1), self.note("time"), seconds=0.5)

    def _run(self, launch: Launch) -> None:
        lone = self.lone
        self._empty_toy(lone)
        running = lone.run(launch, launch.turns, lone.line(launch))
        self.play(running, self._turns(lone), seconds=max(2.5, launch.turns * 0.6), fills=True)

    def _turns(self, toy: Lone) -> Motion:
        return self.hero.follow(lambda: toy.turn, self.word("turns"), self.theme.lanes)
