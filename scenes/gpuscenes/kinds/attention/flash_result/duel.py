"""One machine does the job both ways over a ledger of bytes. Then two of them race, each on its own bar."""

import numpy as np
from manim import VGroup

from gpuscenes.geometry import Array
from gpuscenes.kinds.attention.board import color_of
from gpuscenes.kinds.attention.flash_result.data import ResultData
from gpuscenes.kinds.attention.flash_result.ledger import MACHINE, Ledger
from gpuscenes.kinds.attention.flash_result.rig import Rig, Shuttle, Sweeper
from gpuscenes.kinds.attention.flash_result.timelines import Timelines
from gpuscenes.kinds.attention.race import KERNEL_NAMES, KERNEL_TRIPS, Track, milliseconds
from gpuscenes.kinds.attention.runner import TRIPS
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Become,
    Box,
    Do,
    InTurn,
    Label,
    Morph,
    Motion,
    Process,
    Schedule,
    Send,
    Stage,
    Stagger,
    Together,
    Vanish,
    View,
    above,
    box_of,
    ease,
    rect,
)

_LANES = [lane.rows((300, 64), 10) for lane in CONTENT.rows(2, 22)]
_MOST_STAMPS = 256


class Duel(View[ResultData]):
    def __init__(self, stage: Stage[ResultData]) -> None:
        super().__init__(stage)
        theme, self._contest = self.theme, self.data.contest
        self.rig = rig = Rig(stage, MACHINE)
        self.ledger = Ledger(stage, rig)
        self.sweeper = Sweeper(stage, rig, cached=False)
        self.runners = [Rig(stage, machine) for machine, _ in _LANES]
        self.tiled = Sweeper(stage, self.runners[1], cached=True)
        self.shuttle, self.standard = Shuttle(stage, rig), Shuttle(stage, self.runners[0])
        self._bars = [Box(bar.left, bar.top, bar.width - 350, bar.height) for _, bar in _LANES]
        self.tracks = [
            Track(bar, color, theme)
            for bar, color in zip(self._bars, (theme.waste, theme.lanes), strict=True)
        ]
        self._build_answers()
        self.timelines = Timelines(stage, self.runners, (self.standard.name, self.tiled.name))
        self.tile_names = [
            Label(self.word(key), color_of(letter, theme), 32, "bold").at(
                (cell.center[0], MACHINE.bottom + 28)
            )
            for key, letter, cell in zip(
                ("q", "k", "scores_kernel", "v", "o"),
                "QKSVO",
                rig.places[0].inset(6, 0).columns(5),
                strict=True,
            )
        ]
        self.trip_names = [
            Label(self.word(key), theme.on_chip, 48, "bold").at(box_of(rig.machine.pipe).at(0.5, 0, dy=-34))
            for key in ("out", "back", "out", "back")
        ]

    def _build_answers(self) -> None:
        board, theme = self.rig.board, self.theme
        room, size = board.weights.box(), board.o.box()
        outputs = self.data.standard.output, self.data.tiled.output
        self.answers = [
            board.o.part(box=Box.around(room.at(x, 0.5), size.width, size.height)).show(output)
            for x, output in zip((0.17, 0.83), outputs, strict=True)
        ]
        self.answer_names = [
            above(self.text.caption(key, color), answer, 8)
            for key, color, answer in zip(
                ("old", "new"), (theme.waste, theme.lanes), self.answers, strict=True
            )
        ]
        self.equals = Label("=", theme.text, 90, "bold").at(room.center)

    def arrive(self) -> Motion:
        return Appear(self.rig, self.shuttle.die, self.shuttle.name, self.shuttle.squares)

    def _shares(self, perfection: float) -> Array:
        """Each trip's time, over the measured whole, this far on its way to the least possible."""
        kernels = np.array(self.data.kernel_shares or KERNEL_TRIPS / TRIPS)
        timed = np.repeat(kernels / kernels.sum() / KERNEL_TRIPS, KERNEL_TRIPS)
        least = float(self.data.fair.standard_time / self._contest.standard_time) / TRIPS
        return np.asarray(timed + (least - timed) * perfection)

    def _loads(self, perfection: float) -> list[float]:
        full = self.data.full.standard.traffic / self.gpu.memory.bandwidth / self._contest.standard_time
        return [float(full) / TRIPS / share for share in self._shares(perfection)]

    def haul(self) -> Motion:
        """The squares make their trips, and each leaves its likeness in the ledger."""
        names = (InTurn(Appear(name), Motion(), Vanish(name), shares=(1, 6, 1)) for name in self.trip_names)
        return Together(
            self.shuttle.work([1] * TRIPS, self._loads(0)), self.ledger.count_trips(), InTurn(*names)
        )

    def drop_squares(self) -> Motion:
        """The squares leave memory, and the old output is set aside where they were."""
        shuttle, sweeper, output = self.shuttle, self.sweeper, self.rig.board.o
        return InTurn(
            Vanish(shuttle.squares, shuttle.traffic, shuttle.name, self.ledger),
            Become(shuttle.die, sweeper.blocks),
            Together(
                Send(output.part(), self.answers[0]),
                Schedule((0, 0, Do(sweeper.empty))),
                Appear(sweeper.name, sweeper.tiling, sweeper.tiles, self.answer_names[0], self.tile_names),
            ),
        )

    def compare(self) -> Motion:
        return InTurn(Send(self.rig.board.o, self.answers[1]), Appear(self.equals, self.answer_names[1]))

    def clear_answers(self) -> Motion:
        return InTurn(
            Vanish(self.answers, self.answer_names, self.equals, self.tile_names),
            Appear(self.sweeper.gap, self.ledger.standard),
        )

    def unpack(self) -> Motion:
        """Copies of the small total are stacked across the large one, as many as fit."""
        sliver, whole = box_of(self.ledger.edges[1]), box_of(self.ledger.edges[0], self.ledger.squares)
        count = max(1, min(_MOST_STAMPS, round(float(self._contest.saving))))
        self.stamps = [
            rect(place.inset(place.width / 5, 0), self.theme.lanes, radius=0)
            for place in Box(whole.left, whole.bottom - 60, whole.width, 60).columns(count)
        ]
        return Stagger(
            (Send(rect(sliver, self.theme.lanes, radius=0), each) for each in self.stamps), span=0.3
        )

    def split(self) -> Motion:
        """The machine moves down, and its rival takes shape above it."""
        large, small, rival = self.sweeper, self.tiled, self.runners[0]
        small.empty()
        self._read(0, 0)
        ledger = self.ledger
        return InTurn(
            Vanish(ledger, self.stamps, large.reads, large.tiling.crosses),
            Together(
                Morph(self.rig, self.runners[1]),
                *(
                    Morph(getattr(large, part), getattr(small, part))
                    for part in ("name", "tiling", "gap", "blocks", "tiles", "cache", "cache_name")
                ),
            ),
            Appear(rival, self.standard.die, self.standard.name, self.standard.squares, self.tracks),
            shares=(1, 3, 1),
        )

    def _read(self, perfection: float, clock: float = 1) -> None:
        """Both bars, `clock` of the way through the race."""
        contest = self._contest
        scale = max(contest.standard_time, contest.flash_time)
        ends = np.cumsum(self._shares(perfection))[np.cumsum(KERNEL_TRIPS) - 1]
        ends = ends * float(contest.standard_time / scale)
        flash = np.array([float(contest.flash_time / scale)])
        now, fair = clock * max(ends[-1], flash[-1]), perfection == 1 and contest.timed
        names = [self.word(key) for key in KERNEL_NAMES], [""]
        remarks = self.word("perfect"), self.word("took")
        for track, stops, words, remark in zip(self.tracks, (ends, flash), names, remarks, strict=True):
            reached = np.minimum(now, stops)
            track.read(reached, words, milliseconds(scale * float(reached[-1])), remark if fair else "")

    def run(self) -> Motion:
        """Both start together, and each machine stops when it is done."""
        shares = self._shares(0)
        times = np.array([shares.sum(), float(self._contest.flash_time / self._contest.standard_time)])
        first, second = (0.96 * times / times.max()).tolist()
        return Schedule(
            (0, 0.96, Process(lambda clock: self._read(0, clock))),
            (0, first, self.standard.work(shares.tolist(), self._loads(0))),
            (0, second, Together(self.tiled.work(), self.tiled.flow())),
            (first, first + 0.03, Vanish(self.standard.traffic)),
            (second, second + 0.03, Vanish(self.tiled.reads)),
        )

    def softmax(self) -> Motion:
        self.standard.carry(self._loads(0)[1])
        return self.standard.softmax()

    @property
    def upper(self) -> VGroup:
        standard = self.standard
        return VGroup(
            self.runners[0], standard.die, standard.name, standard.squares, standard.traffic, self.tracks[0]
        )

    def handicap(self) -> Motion:
        """The pipe fills, and standard attention's time falls to the least possible."""

        def show(amount: float) -> None:
            self.standard.carry(self._loads(amount)[1])
            self._read(amount)

        return Together(Schedule((0.1, 0.8, Process(show, ease))), self.standard.softmax())

    def unroll_squares(self) -> Motion:
        """The upper machine gives way to its time: each square, once out and once back."""
        rig, standard, lines = self.runners[0], self.standard, self.timelines
        sources = (rig.board.matrix(letter).part() for letter in "SSPP")
        return Schedule(
            (
                0,
                0.2,
                Vanish(rig, standard.die, standard.traffic, self.tracks[0].reading, self.tracks[0].remark),
            ),
            (0.1, 0.5, Become(self.tracks[0].bar, lines.frames[0])),
            (0.3, 0.9, Stagger(map(Send, sources, lines.squares), span=0.6)),
            (0.55, 0.7, Vanish(standard.squares)),
            (0.9, 1, Appear(lines.readings[0], lines.remarks[0], lines.captions[0])),
        )

    def unroll_blocks(self) -> Motion:
        """And the lower: its thin matrices make a sliver, and its blocks fill the rest."""
        rig, tiled, lines, track = self.runners[1], self.tiled, self.timelines, self.tracks[1]
        rest = tiled.reads, tiled.cache, tiled.cache_name, tiled.tiles, tiled.gap, tiled.tiling.crosses
        thin = (
            Become(rig.board.matrix(letter), end) for letter, end in zip("QKVO", lines.sliver, strict=True)
        )
        return Schedule(
            (0, 0.15, Vanish(rest, tiled.tiling, rig.machine, rig.memory_name, track.reading, track.remark)),
            (0.1, 0.35, Together(*thin)),
            (
                0.35,
                0.55,
                Together(Morph(tiled.blocks, lines.blocks), Vanish(track.bar), Appear(lines.frames[1])),
            ),
            (0.55, 0.65, Appear(lines.readings[1], lines.remarks[1], lines.captions[1])),
            (0.55, 1, Stagger(map(Appear, sorted(lines.patches, key=lambda patch: patch.box().center[0])))),
        )
