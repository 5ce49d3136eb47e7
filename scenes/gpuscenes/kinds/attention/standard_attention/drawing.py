"""Three kernels, and the trips that their squares make."""

import math
from itertools import accumulate

from manim import VGroup

from gpuscenes.diagrams.die import Die
from gpuscenes.kinds.attention.board import Board, color_of, stretch, texture
from gpuscenes.kinds.attention.machine import Machine
from gpuscenes.kinds.attention.standard_attention.data import CODE, SQUARES, Entry, Ledger, StandardData
from gpuscenes.kinds.attention.standard_attention.recipe import Recipe
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Become,
    Box,
    InTurn,
    Label,
    Morph,
    Motion,
    Process,
    Replay,
    Schedule,
    Send,
    Stage,
    Stagger,
    Together,
    Vanish,
    View,
    above,
    arrow,
    below,
    box_of,
    ease,
    left_of,
    rect,
    row,
    view,
)
from gpuscenes.widgets.bars import Amount, Bars
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.matrix import Matrix
from gpuscenes.widgets.timeline import Span, Timeline


def _name(view: View[StandardData], entry: Entry) -> str:
    return view.word("write" if entry.written else "read", matrix=entry.matrix)


def _spans(view: View[StandardData], ledger: Ledger, lengths: list[float]) -> list[Span]:
    return [
        Span(
            0,
            stop - length,
            stop,
            color_of(e.matrix, view.theme),
            _name(view, e) if e.matrix in SQUARES else e.matrix,
        )
        for e, length, stop in zip(ledger.entries, lengths, accumulate(lengths), strict=True)
    ]


class Run(View[StandardData]):
    """The code on the chip, the matrices in memory, and under them a ledger of what has crossed."""

    def __init__(self, stage: Stage[StandardData]) -> None:
        super().__init__(stage)
        data, theme = self.data, self.theme
        upper, lower = CONTENT.rows((5.6, 1), 24)
        self.machine = Machine(upper, (6.4, 1.4, 10.2), theme, (self.word("chip"), self.word("memory")))
        code, silicon = self.machine.chip_room.inset(-16, 0).rows((1, 1.35), 14)
        self.code = Listing(code, CODE, theme, "text", 42)
        self.die = Die(silicon.inset(60, 8), self.gpu, theme, memory=False)
        self.board = Board(stage, data.inputs, data.standard, self.machine.memory_room, both=True)
        self.square_names = {
            "S": self.board.caption("scores"),
            "P": below(self.board.caption("shares"), self.board.weights, 6),
        }
        sizes = [float(entry.bytes) for entry in data.ledger.entries]
        self.tally = Timeline(lower, [self.word("ledger")], _spans(self, data.ledger, sizes), theme)
        self._stops = list(accumulate(sizes))

    def _ends(self, entry: Entry) -> tuple[Matrix, Matrix]:
        """It in memory, and the same as it passes through the chip."""
        matrix = self.board.matrix(entry.matrix)
        box = matrix.box()
        scale = 0.85 * box_of(self.die).height / max(box.width, box.height)
        return matrix.part(), matrix.part(
            box=Box.around(box_of(self.die).center, box.width * scale, box.height * scale)
        )

    def busy(self, *indices: int) -> VGroup:
        """All that these entries of the ledger involve."""
        entries = [self.data.ledger.entries[index] for index in indices]
        names = {**self.board.names, **self.square_names}
        moving = (VGroup(self.board.matrix(entry.matrix), names[entry.matrix]) for entry in entries)
        return VGroup(*moving, self.code.lines[entries[0].kernel], self.code.cursor, self.machine, self.tally)

    def _marks(self, entries: list[Entry]) -> VGroup:
        """An outline round each matrix that travels, and an arrow in the pipe that says which way."""
        marks, pipe = VGroup(), box_of(self.machine.pipe)
        for entry, lane in zip(entries, pipe.inset(10, 30).rows(len(entries)), strict=True):
            ends = [lane.at(1, 0.5), lane.at(0, 0.5)][:: -1 if entry.written else 1]
            outline = self.board.matrix(entry.matrix).outline(self.theme.text, width=4)
            marks.add(outline, arrow(ends, color_of(entry.matrix, self.theme), 20))
        return marks

    def read(self, *indices: int) -> tuple[VGroup, Motion]:
        """These entries of the ledger travel to the chip whole, one after another."""
        entries = [self.data.ledger.entries[index] for index in indices]
        ends = [self._ends(entry) for entry in entries]
        held = [there for _, there in ends]
        if len(held) > 1:
            row(*held, gap=20).move_to(self.die)
        trips = (
            Together(Send(*pair), self.tally.run_to(self._stops[index]))
            for index, pair in zip(indices, ends, strict=True)
        )
        marks = self._marks(entries)
        return VGroup(marks, *held), Together(Schedule((0, 0.15, Appear(marks))), InTurn(*trips))

    def write(self, index: int) -> tuple[VGroup, Motion]:
        """It is worked out on the chip, row by row, and goes to memory whole."""
        entry = self.data.ledger.entries[index]
        letter, (stored, held), marks = entry.matrix, self._ends(entry), self._marks([entry])
        name = self.square_names.get(letter) or self.board.names[letter]
        held.show(math.nan)
        making = Together(Appear(held), Replay(len(held.values), lambda n: held.show(stored.values[n], n)))
        going = Together(Morph(held, stored), Appear(marks), self.tally.run_to(self._stops[index]))
        kept = Together(Appear(self.board.matrix(letter)), Vanish(stored))
        return marks, InTurn(making, going, kept, Appear(name), shares=(3, 4, 0, 1))


class Crossings(View[StandardData]):
    """The ledger's entries side by side, each in its matrix's own shape."""

    def __init__(self, stage: Stage[StandardData]) -> None:
        super().__init__(stage)
        theme, entries = self.theme, self.data.ledger.entries
        self.pieces = [
            texture(CONTENT, theme, self.data.parameters.tokens).field
            if entry.matrix in SQUARES
            else rect(CONTENT, color_of(entry.matrix, theme))
            for entry in entries
        ]
        self.squares = [
            piece for piece, entry in zip(self.pieces, entries, strict=True) if entry.matrix in SQUARES
        ]
        self.names = [
            Label(_name(self, entry), theme.on_chip, 46, "bold")
            for entry in entries
            if entry.matrix in SQUARES
        ]
        self.ends = [self.text.heading("first_inputs"), self.text.heading("last_inputs")]
        self.size = self.text.heading("heading", n=self.data.ledger.tokens).at(CONTENT.at(0.5, 0.93))
        self.show(0)

    def show(self, progress: float) -> None:
        ledger = self.data.grown(progress)
        sizes = [float(entry.bytes) for entry in ledger.entries]
        places = CONTENT.columns(sizes, 14)
        side = next(
            place.width for place, e in zip(places, ledger.entries, strict=True) if e.matrix in SQUARES
        )
        for piece, place in zip(self.pieces, places, strict=True):
            stretch(piece, Box.around(place.center, max(2, place.width), side))
        for name, square in zip(self.names, self.squares, strict=True):
            above(name, square)
        below(self.ends[0], self.pieces[0], align="left")
        below(self.ends[1], self.pieces[-1], align="right")
        self.size.set_text(
            self.word("heading", n=ledger.tokens) if progress < 1 else self.word("full_heading")
        )

    def refine(self) -> Motion:
        """At full size the cells are too many to draw."""
        coarse = self.squares
        self.squares = [texture(box_of(square), self.theme, 80).field for square in coarse]
        finer = dict(zip(coarse, self.squares, strict=True))
        self.pieces = [finer.get(piece, piece) for piece in self.pieces]
        return Together(Vanish(coarse), Appear(self.squares))


class Clock(View[StandardData]):
    """The full-size job in time: each kernel lasts as long as the slower of its trips and its products."""

    def __init__(self, stage: Stage[StandardData]) -> None:
        super().__init__(stage)
        data, theme = self.data, self.theme
        self.trips: list[Span] = []
        self.work: list[Span] = []
        waits, start = [], 0.0
        for kernel, (length, products) in enumerate(
            zip(data.kernel_times, data.kernel_math_times, strict=True)
        ):
            own = Ledger(0, tuple(entry for entry in data.full_ledger.entries if entry.kernel == kernel))
            times = [float(entry.bytes / self.gpu.memory.bandwidth) for entry in own.entries]
            self.trips += [
                Span(0, start + s.start, start + s.stop, s.color, s.text) for s in _spans(self, own, times)
            ]
            self.work.append(Span(1, start, start + float(products), theme.tensor))
            waits.append(
                Span(
                    1,
                    start + float(products),
                    start + float(length),
                    theme.waste,
                    self.word("idle"),
                    hollow=True,
                )
            )
            start += float(length)
        self.timeline = Timeline(
            CONTENT.inset(0, 190), ["", ""], [*self.trips, *self.work, *waits], theme, start
        )
        upper, lower = self.timeline.tracks
        self.names = [
            above(self.text.figure("memory_total", theme.on_chip), upper, 20, "left"),
            below(self.text.figure("math_total", theme.tensor), lower, 20, "left"),
        ]
        self.sums = [
            above(self.text.name("moving_sum", theme.secondary), self.names[0], 4, "left"),
            below(self.text.name("math_sum", theme.secondary), self.names[1], 4, "left"),
        ]


class Room(View[StandardData]):
    """One square beside one SM's shared memory, in true areas."""

    def __init__(self, stage: Stage[StandardData]) -> None:
        super().__init__(stage)
        theme, place = self.theme, Box(CONTENT.center[0] - 100, CONTENT.top + 70, 690, 690)
        side = place.width * math.sqrt(float(self.gpu.sm.shared_memory / self.data.one_square))
        self.square = texture(place, theme, 138)
        self.shared = left_of(
            rect(Box(0, 0, side, side), theme.tint(theme.on_chip, 0.3), theme.on_chip, radius=2), place, 60
        )
        self.shared_name = above(self.text.name("shared_size"), self.shared, align="right")
        self.square_name = above(self.text.name("square_size", theme.on_chip), place, 4)


class Drawing(Stage[StandardData]):
    @view
    def run(self) -> Run:
        return Run(self)

    @view
    def recipe(self) -> Recipe:
        return Recipe(self, self.run.board)

    @view
    def crossings(self) -> Crossings:
        return Crossings(self)

    @view
    def clock(self) -> Clock:
        return Clock(self)

    @view
    def room(self) -> Room:
        return Room(self)

    @view
    def times(self) -> Bars:
        data, theme = self.data, self.theme
        amounts = [
            Amount(self.word("moving"), data.memory_time, theme.on_chip),
            Amount(self.word("math"), data.math_time, theme.tensor),
            Amount(self.word("measured"), data.standard_time, theme.text),
        ]
        return Bars(CONTENT, amounts, theme)

    def kernels(self) -> None:
        recipe = self.recipe
        self.play(self.carry_on(chip=recipe.cards), self.note("scaled"), seconds=1)
        for kernel in range(len(CODE)):
            self.play(recipe.work(kernel), seconds=1.8, fills=True)

    def ledger(self) -> None:
        run, board, recipe = self.run, self.run.board, self.recipe
        inputs = {letter: each[letter] for each in recipe.pictures for letter in "QKV" if letter in each}
        self.play(
            Vanish(self.picture(but=[recipe.lines, list(inputs.values())])),
            self.note("schematic"),
            seconds=0.6,
        )
        self.play(
            *map(Become, recipe.lines, run.code.lines),
            *(Become(picture, board.matrix(letter)) for letter, picture in inputs.items()),
            seconds=1.6,
        )
        self.play(
            Appear(run.machine, run.die, [board.names[letter] for letter in inputs]), seconds=1.5, fills=True
        )
        self.play(Appear(run.tally.frame))

    def read_inputs(self) -> None:
        self.play(Appear(self.run.code.cursor), self.run.code.point_at(0), seconds=0.5)
        self._read(0, 1)

    def write_scores(self) -> None:
        self._write(2)

    def read_scores(self) -> None:
        self.play(self.run.code.point_at(1), seconds=0.6)
        self._read(3)

    def write_shares(self) -> None:
        self._write(4)

    def read_shares(self) -> None:
        self.play(self.run.code.point_at(2), seconds=0.6)
        self._read(5, 6)

    def write_output(self) -> None:
        self._write(7)

    def _read(self, *entries: int) -> None:
        self.play(self.spotlight(self.run.busy(*entries)), seconds=0.5)
        self._travel(*self.run.read(*entries))

    def _write(self, entry: int) -> None:
        self.play(self.spotlight(self.run.busy(entry)), seconds=0.4)
        self._travel(*self.run.write(entry))

    def _travel(self, marks: VGroup, trip: Motion) -> None:
        self.passing(marks)
        self.play(trip, seconds=3, fills=True)

    def waste(self) -> None:
        crossings, bars = self.crossings, self.run.tally.bars
        self.switch_to(crossings, keep=bars)
        self.play(*map(Become, bars, crossings.pieces), self.note("areas"), seconds=1.5)
        self.play(
            Stagger(map(Appear, crossings.names)),
            Appear(crossings.ends, crossings.size),
            seconds=2,
            fills=True,
        )
        self.play(
            self.hero.show(
                self.data.ledger.share_of_squares,
                self.word("of_traffic"),
                self.theme.on_chip,
                unit="%",
                digits=2,
            )
        )

    def full_size(self) -> None:
        self.play(Process(self.crossings.show, ease), seconds=3, fills=True)
        self.play(self.crossings.refine(), seconds=0.6)
        self.play(
            self.hero.show(
                self.data.full_ledger.share_of_squares,
                self.word("of_total"),
                self.theme.on_chip,
                unit="%",
                digits=2,
            )
        )

    def limits(self) -> None:
        clock = self.clock
        self.switch_to(clock, keep=self.crossings.pieces)
        self.play(
            Become(self.crossings.pieces, clock.timeline.tracks[0]),
            Appear(clock.timeline.frame),
            self.note(None),
        )
        self.play(
            clock.timeline.run_to(),
            Stagger(map(Appear, zip(clock.names, clock.sums, strict=True))),
            seconds=5,
            fills=True,
        )

    def measured(self) -> None:
        self.switch_to(self.times)
        self.play(self.times.race(), seconds=3, fills=True)

    def too_big(self) -> None:
        room = self.room
        self.switch_to(room)
        self.cut_to(room.shared, room.shared_name, most=2.6)
        self.play(Appear(room.shared, room.shared_name), self.note("areas"))
        self.linger(1, fills=True)
        self.play(Appear(room.square, room.square_name), self.pull_back(), seconds=2)
        self.play(self.hero.show(self.word("excess"), self.word("too_large"), self.theme.waste))
