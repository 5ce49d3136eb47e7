"""A traced kernel, from its code to its costs. Every step can follow any other."""

from collections.abc import Mapping, Sequence

import numpy as np
from manim import VMobject

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpumodel.traces.events import Access
from gpuscenes.kinds.general.kernel import choices, code
from gpuscenes.kinds.general.kernel.addresses import Addresses
from gpuscenes.kinds.general.kernel.attention.square import Square
from gpuscenes.kinds.general.kernel.attention.weights import Weights
from gpuscenes.kinds.general.kernel.bench import Bench, pointed_at, rooms
from gpuscenes.kinds.general.kernel.cells import FULL_FRAME
from gpuscenes.kinds.general.kernel.costs import Chip, Queue, Roof
from gpuscenes.kinds.general.kernel.data import KernelData
from gpuscenes.kinds.general.kernel.fetch import Fetch
from gpuscenes.kinds.general.kernel.memory import Memory
from gpuscenes.kinds.general.kernel.moments import Moment
from gpuscenes.kinds.general.kernel.pipeline import Pipeline
from gpuscenes.kinds.general.kernel.product.bench import ProductBench
from gpuscenes.kinds.general.kernel.product.line import Hops
from gpuscenes.kinds.general.kernel.product.order import Order
from gpuscenes.kinds.general.kernel.product.repeats import Repeats, bytes_of
from gpuscenes.kinds.general.kernel.product.rounding import Rounding
from gpuscenes.kinds.general.kernel.product.settings import Candidates
from gpuscenes.kinds.general.kernel.programs import ARRAYS_ROOM, Programs, Turns
from gpuscenes.kinds.general.kernel.reach import Reach
from gpuscenes.kinds.general.kernel.rivals import Contest, Gaps, Ladder, Rivalry
from gpuscenes.kinds.general.kernel.scenery import Piece, Scenery
from gpuscenes.kinds.general.kernel.shares import Shares
from gpuscenes.kinds.general.kernel.sharing import Sharing
from gpuscenes.kinds.general.kernel.sketch import Acts
from gpuscenes.kinds.general.kernel.spread import Spread
from gpuscenes.kinds.general.kernel.steps import (
    OfArray,
    OfCode,
    OfFigure,
    OfLaunch,
    OfLine,
    OfProgram,
    OfRace,
    OfSpread,
    OfWork,
)
from gpuscenes.kinds.general.kernel.tenants import Tenants
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Dim,
    Draw,
    InTurn,
    Motion,
    Schedule,
    Stage,
    Stagger,
    Swap,
    Together,
    Vanish,
    view,
)
from gpuscenes.parts.paint import leaves
from gpuscenes.stage.lens import Shot
from gpuscenes.widgets.bars import Amount, Bars

_MOST_DIGITS = 21


class Drawing(Stage[KernelData]):
    _focuses_first = False

    @view
    def scenery(self) -> Scenery:
        return Scenery(self._director.staying)

    def _named(self, name: str) -> list[VMobject]:
        present = set(self.on_stage())
        return [leaf for leaf in leaves(self.scenery.named(name)) if leaf in present]

    def _of(self, chosen: OfLaunch) -> KernelData:
        return self.data.other if chosen.versus else self.data

    def _set(self, pieces: Mapping[str, Piece], note: str | None, *along: Motion) -> None:
        if self._director.lens.planned != Shot():
            self.play(self.pull_back(), seconds=0.6)
        self.play(self.scenery.change(pieces), self.note(note), *along, seconds=1.1)

    def _act(self, acts: Acts, note: str | None) -> None:
        if self._director.lens.planned != Shot():
            self.play(self.pull_back(), seconds=0.6)
        for act in acts:
            self.play(act.motion, self.note(note), seconds=act.seconds, fills=act.fills)
            if not act.fills:
                self.linger(0.25, fills=True)

    def _conclude(self, hero: Motion) -> None:
        self.play(hero, seconds=0.6)
        self.linger(1.5, fills=True)

    def _divide(self, top: Figure, bottom: Figure, words: str, unit: str | None = None) -> None:
        self._conclude(self._quotient(top, bottom, words, self.theme.lanes, unit, rounded=True))

    def _quotient(
        self,
        top: Figure,
        bottom: Figure,
        words: str,
        color: str,
        unit: str | None = None,
        *,
        rounded: bool = False,
    ) -> Motion:
        ratio = top / bottom
        working = " ÷ ".join(printed(each.to(unit) if unit else each) for each in (top, bottom))
        times = printed(ratio, "", 2) if rounded else printed(ratio)
        number = printed(ratio, "%", 2) if ratio < 1 else f"{times}×"
        return self.hero.show(number, words, color, working=working)

    def _small(self, data: KernelData) -> str:
        return "small" if data.is_shrunk else "real"

    def _real(self, data: KernelData) -> str:
        return "real" if data.exact else "estimated"

    # The code, and the small launch

    def code(self, chosen: OfCode) -> None:
        data = self._of(chosen)
        (first, *later), room = code.pages(data.chosen_page(chosen), self.theme)
        parts = () if chosen.line == "def" else data.territories(chosen)
        reach = Reach(self, self.scenery, data, parts, room, chosen.term)
        self._set(first | reach.pieces, self._small(data))
        self.play(reach.memory.light(data.contents()), seconds=0.2)
        for page in later:
            self.linger(1, fills=True)
            self.play(self.scenery.change(page | reach.pieces), seconds=1.4)
        running = reach.run(data.chosen_id(chosen), alone=bool(chosen.program))
        self.play(running if parts else InTurn(*reach.memory.pointers()), seconds=2.5, fills=True)
        if chosen.term:
            self.play(Appear(reach.term), seconds=0.6)

    def arrays(self, chosen: OfLaunch) -> None:
        data = self._of(chosen)
        contents = data.contents()
        values = sum(int(np.count_nonzero(~np.isnan(each))) for each in contents.values())
        lengths = sum(len(each.real.shape) for each in data.operands())
        few = values <= min(_MOST_DIGITS, FULL_FRAME - lengths)
        memory = Memory(self, self.scenery, data, CONTENT.inset(0, 10), contents, digits=few, described=True)
        self._set(memory.pieces, self._small(data), memory.light(data.contents()))
        turns = zip(memory.light_in_turn(), memory.shapes, strict=True)
        self.play(InTurn(*(Together(lit, Appear(words)) for lit, words in turns)), seconds=3, fills=True)

    def addresses(self, chosen: OfArray) -> None:
        data = self._of(chosen)
        name, values = data.laid_out(chosen)
        strip = Addresses(self, name, values)
        self._set({name: Piece(strip.array, group="memory"), ":empty": Piece(strip.empty)}, self._small(data))
        if strip.rows:
            self.play(strip.unroll(), seconds=3, fills=True)
        self.play(Draw(strip.pointer), Appear(strip.pointer_name), Dim(strip.rows))
        self.play(Stagger(map(Appear, strip.offsets), span=0.2), seconds=2, fills=True)
        if strip.rows:
            self.play(InTurn(*map(Appear, strip.strides)), seconds=2, fills=True)

    def _programs(self, chosen: OfLaunch, *, digits: bool = False) -> Programs:
        data = self._of(chosen)
        memory = Memory(self, self.scenery, data, ARRAYS_ROOM, data.contents(), digits=digits)
        programs = Programs(self, self.scenery, data, memory)
        self._set(programs.pieces, self._small(data))
        self.play(programs.light((), data.contents()), seconds=0.2)
        return programs

    def grid(self, chosen: OfLaunch) -> None:
        programs = self._programs(chosen)
        self.play(programs.deal(), seconds=4, fills=True)
        self.play(programs.light(()), programs.quieten(), seconds=0.5)

    def program(self, chosen: OfProgram) -> None:
        programs = self._programs(chosen)
        number = programs.number_of(self._of(chosen).chosen_id(chosen))
        self.play(programs.light([number]), Appear(programs.marks([number])), seconds=0.8)
        self.play(programs.follow(number), seconds=3, fills=True)

    def all_programs(self, chosen: OfLaunch) -> None:
        data = self._of(chosen)
        outputs = {a.array for visits in data.visits() for a in visits.accesses if a.kind != "load"}
        few = sum(each.shown.size for each in data.operands() if each.shown.name in outputs) <= _MOST_DIGITS
        self.play(self._programs(chosen, digits=few).run(data.contents()), seconds=4, fills=True)

    def sharing(self, chosen: OfLaunch) -> None:
        data = self._of(chosen)
        sharing = Sharing(self, self.scenery, data)
        self._set(sharing.pieces, self._small(data))
        self.play(sharing.run(), seconds=6, fills=True)
        self.scenery.hold("cached", sharing.tiles, "cache")
        self.scenery.hold("in flight", sharing.marks, "memory")
        words = self.word("distinct", asked=data.tiles_asked)
        self.play(self.hero.show(data.tiles_distinct, words, self.theme.off_chip))

    def turns(self, chosen: OfLaunch) -> None:
        data = self._of(chosen)
        turns = Turns(self, data)
        self._set({":turns": Piece([turns.names, turns.heading])}, self._small(data))
        self.play(InTurn(*map(Appear, turns.run)), seconds=3, fills=True)
        key, count = ("skipped", data.turns_skipped) if data.turns_skipped else ("turns_run", sum(data.turns))
        self.play(Appear(turns.skipped), self.hero.show(count, self.word(key)))

    # One program

    def _bench(
        self, data: KernelData, moment: Moment, cell: int | None = None, term: str = ""
    ) -> tuple[Bench, Memory]:
        listing, room = code.strip(data.page(moment.line), self.theme)
        left, right = rooms(room, data)
        memory = Memory(self, self.scenery, data, right, moment.before)
        bench = Bench(self, moment, left, memory, in_rows=data.works_in_rows, cell=cell, term=term)
        self._set(listing | memory.pieces | bench.pieces, self._small(data))
        return bench, memory

    def _hold(self, bench: Bench) -> None:
        for card in bench.cards:
            self.scenery.hold(f"={card.held.name or card.caption.text}", card, "tiles")

    def line(self, chosen: OfWork) -> None:
        data = self._of(chosen)
        *earlier, last = data.run(chosen)
        for moment in earlier:
            self._run(moment, *self._bench(data, moment))
        self._run(last, *self._bench(data, last, chosen.cell, chosen.term))

    def _run(self, moment: Moment, bench: Bench, memory: Memory) -> None:
        theme = self.theme
        loads = [each for each in moment.accesses if each.kind == "load"]
        stores = [each for each in moment.accesses if each.kind != "load"]
        marks = memory.marks(loads, theme.off_chip)
        self.play(memory.light(moment.before, (loads, theme.off_chip)), Appear(marks), seconds=0.4)
        if bench.loads:
            self.play(bench.load(), seconds=2, fills=True)
        if bench.made:
            self.play(bench.work(), seconds=2.2, fills=True)
        if pointers := pointed_at(moment):
            lighting = memory.light(None, (loads, theme.off_chip), (pointers, theme.link))
            # Offsets past the end point at nothing. Only a mask says what becomes of them.
            is_mask = moment.results[-1].tile.dtype == "bool"
            notes = memory.marks(pointers, theme.link) if is_mask else memory.offsets(pointers[0])
            landing = Together(lighting, Appear(notes))
            self.play(Schedule((0, 0.85, bench.point(pointers)), (0.6, 1, landing)), seconds=1.6, fills=True)
        if bench.stores:
            landing = Together(
                memory.light(moment.after, (loads, theme.off_chip), (stores, theme.lanes)),
                Appear(memory.marks(stores, theme.lanes)),
                memory.spoil(stores),
            )
            self.play(Schedule((0, 0.9, bench.store()), (0.7, 1, landing)), seconds=2, fills=True)
        if bench.term:
            self.play(Appear(bench.term), seconds=0.6)
            self.linger(1, fills=True)
        if (verdict := bench.verdict()) is not None:
            self.play(Appear(verdict))
        if (stray := memory.stray(moment.accesses)) is not None:
            self.play(self.term("outside", stray, theme.waste, "below", "above"))
        self._hold(bench)

    def shares(self, chosen: OfLine) -> None:
        data = self._of(chosen)
        line, vector = data.summed(chosen)
        listing, room = code.strip(data.page(line), self.theme)
        whole = Shares(self, vector, room)
        self._set(listing | {f"={whole.card.held.name}": Piece(whole.card, group="tiles")}, self._small(data))
        self.play(whole.stack(), seconds=2.5, fills=True)
        self.play(InTurn(*map(Appear, whole.totals)), seconds=1.2, fills=True)

    def loop(self, chosen: OfLine) -> None:
        data, theme = self._of(chosen), self.theme
        moments = data.loop(chosen)
        bench, memory = self._bench(data, moments[0])
        room = rooms(code.strip(data.page(moments[0].line), theme)[1], data)[0]
        last, trail = None, list[Access]()
        for turn, moment in enumerate(moments):
            bench = Bench(self, moment, room, memory, in_rows=data.works_in_rows) if last else bench
            now = (trail, theme.tint(theme.off_chip, 0.55)), (moment.accesses, theme.off_chip)
            clearing = Together(Swap(last.given, bench.given), Vanish(last.spent)) if last else Motion()
            lighting = Together(
                memory.light(moment.before, *now), Appear(memory.marks(moment.accesses, theme.off_chip))
            )
            phases = [
                Together(clearing, lighting),
                bench.load(),
                bench.work(Vanish(last.made if last else ())),
            ]
            if bench.stores:
                phases.append(Schedule((0, 1, bench.store()), (0.7, 1, memory.light(moment.after, *now))))
            shares = (0.4, 1.2, 1, 1)[: len(phases)]
            self.play(InTurn(*phases, shares=shares), seconds=max(0.6, 2.2 * 0.65**turn), fills=True)
            last, trail = bench, [*trail, *moment.accesses]
        self._hold(bench)

    # The real launch

    def _chip(self, data: KernelData) -> Chip:
        chip = Chip(self, self.scenery)
        self._set(chip.pieces, self._real(data))
        return chip

    def _bars(self, chip: Chip, amounts: Sequence[Amount]) -> Bars:
        bars = chip.bars(amounts)
        self.scenery.hold("bars", bars)
        return bars

    def launch(self, chosen: OfLaunch) -> None:
        data = self._of(chosen)
        chip, queue = Chip(self, self.scenery), Queue(self, data)
        self._set(chip.pieces | {":programs": Piece(queue.squares, group="programs")}, "real")
        self.play(
            Appear(queue.key), self.hero.show(data.programs, self.word("programs"), self.theme.lanes, unit="")
        )
        self.play(chip.work(self.theme.lanes, int(data.programs)), Appear(queue.at_once), seconds=0.6)
        self.play(queue.drain(), seconds=3, fills=True)

    def spread(self, chosen: OfSpread) -> None:
        data = self.data
        spread = Spread(self, {"first": data} | ({"second": data.other} if chosen.both else {}))
        self._set(spread.pieces, "measured" if spread.is_timed else "schematic")
        self.play(spread.light(), seconds=0.6)
        if spread.is_timed:
            quick, slow = sorted((data.time, data.other.time))
            self.play(self._quotient(slow, quick, self.word("quicker"), self.theme.lanes))
        elif not chosen.both:
            self.play(self.hero.show(spread.idle, self.word("idle_sms"), self.theme.waste))
        self.play(spread.run(), seconds=4, fills=True)

    def _verdict(self, data: KernelData) -> None:
        """The chip glows as strongly as it was really kept busy."""
        theme, chip, share = self.theme, self._chip(data), min(1, float(data.share_of_roof))
        least, is_slow = data.time_floor, share < 0.5
        times = (
            ("floor", least, theme.off_chip),
            ("measured", data.time, theme.waste if is_slow else theme.lanes),
        )
        bars = self._bars(chip, [Amount(self.word(key), time, ink) for key, time, ink in times])
        busy, moving = (
            share * float(each / least) for each in (data.work.compute_time, data.work.memory_time)
        )
        working = Schedule((0, 0.15, chip.work(theme.lanes, int(data.programs), busy, moving)))
        self.play(bars.race(), chip.stream(trickle=share < 0.05), working, seconds=3, fills=True)
        dividing = (
            self._quotient(data.time, least, self.word("slower"), theme.waste)
            if is_slow
            else self._quotient(least, data.time, self.word("reached"), theme.lanes)
        )
        self.play(dividing, chip.stream())
        self.play(chip.stream(), seconds=1, fills=True)

    def traffic(self, chosen: OfLaunch) -> None:
        data, theme = self._of(chosen), self.theme
        chip = self._chip(data)
        asked = chip.amounts(data.traffic_entries())
        bars = self._bars(
            chip, [*asked, Amount(self.word("least_traffic"), data.memory_bytes, theme.off_chip)]
        )
        self.play(chip.work(theme.lanes, 0, memory=1), seconds=0.3)
        growing = InTurn(*map(bars.grow, range(len(asked))))
        counting = self.hero.show(data.requested_bytes, self.word("requested"), theme.link)
        self.play(chip.stream(), growing, seconds=2.5, fills=True)
        self.play(chip.stream(), counting, bars.grow(len(asked)), seconds=2, fills=True)

    def arithmetic(self, chosen: OfLaunch) -> None:
        data = self._of(chosen)
        chip, color = self._chip(data), self.theme.tensor if data.dot_flops else self.theme.lanes
        if amounts := chip.amounts(data.arithmetic_entries()):
            growing = InTurn(*map(self._bars(chip, amounts).grow, range(len(amounts))))
            self.play(chip.work(color, int(data.programs)), growing, seconds=3, fills=True)
        self.play(self.hero.show(data.flops, self.word("flops"), color))

    def race(self, chosen: OfRace) -> None:
        data, theme = self._of(chosen), self.theme
        if chosen.verdict and data.is_timed:
            self._verdict(data)
            return
        chip, color = self._chip(data), theme.tensor if data.dot_flops else theme.lanes
        times: list[tuple[str, Figure, str]] = [
            ("memory_time", data.work.memory_time, theme.off_chip),
            ("compute_time", data.work.compute_time, color),
            *([("measured", data.time, theme.text)] if chosen.measured and data.is_timed else []),
            *(
                [("baseline", data.baseline_time, theme.secondary)]
                if chosen.measured and data.has_baseline
                else []
            ),
        ]
        bars = self._bars(chip, [Amount(self.word(key), time, ink) for key, time, ink in times])
        busy, moving = (
            float(each / data.time_floor) if each else 0
            for each in (data.work.compute_time, data.work.memory_time)
        )
        working = Schedule((0, 0.15, chip.work(color, int(data.programs), busy, moving)))
        self.play(bars.race(), chip.stream(), working, seconds=4, fills=True)
        self.play(
            self.hero.show(
                data.time_floor, self.word("floor"), theme.off_chip if data.work.memory_bound else color
            )
        )

    def roofline(self, chosen: OfLaunch) -> None:
        data = self._of(chosen)
        launches = {"first": self.data} | ({"second": data} if chosen.versus else {})
        roof = Roof(self, launches)
        timed = any(each.is_timed for each in launches.values())
        self._set({":chart": Piece(roof.chart)}, "measured_note" if timed else "log_scales")
        self.play(InTurn(Draw(roof.slope), Draw(roof.roofs)))
        self.play(roof.name_roofs(), seconds=0.5)
        for key in launches:
            self.play(InTurn(roof.rise(key), roof.sink(key), shares=(3, 1)), seconds=2, fills=True)
        intensity = self.hero.show(data.work.intensity.to("FLOP/B"), self.word("intensity_axis"), digits=3)
        self.play(roof.name_dots(), intensity)

    def sm(self, chosen: choices.Captioned) -> None:
        tenants = Tenants(self, self.scenery, chosen)
        self._act(tenants.run(), "compiled")
        if not tenants.spills:
            self._conclude(self.hero.show(tenants.count, self.word("per_sm"), self.theme.lanes))

    def stages(self, chosen: OfLaunch) -> None:
        pipeline = Pipeline(self, self._of(chosen), against_one=chosen.versus and self.data.stages == 1)
        self._set({":pipeline": Piece([pipeline.machine, pipeline.timeline.frame])}, "schematic")
        self.play(pipeline.run(), seconds=6, fills=True)

    # Several launches

    def compare(self, chosen: OfFigure) -> None:
        sides = ("first", self.data, self.theme.lanes), ("second", self.data.other, self.theme.secondary)
        amounts = [Amount(self.word(key), getattr(data, chosen.figure), color) for key, data, color in sides]
        chip = Chip(self, self.scenery)
        heading = chip.heading(f"compare_{chosen.figure}", len(amounts))
        self._set(chip.pieces | {f":{chosen.figure}": Piece(heading)}, None)
        moves_bytes = chosen.figure in ("requested_bytes", "memory_bytes", "counted_reads")
        color = self.theme.tensor if self.data.dot_flops else self.theme.lanes
        working = chip.work(color, int(self.data.programs), not moves_bytes, moves_bytes)
        racing = self._bars(chip, amounts).race()
        self.play(racing, Schedule((0, 0.2, working)), *[chip.stream()] * moves_bytes, seconds=3, fills=True)
        less, more = sorted(Figure.of(each.value) for each in amounts)
        if chosen.ratio and less:
            self._divide(
                more, less, self.word("as_fast" if chosen.figure in ("time", "time_floor") else "as_much")
            )

    def _rate(self, rivalry: Rivalry, chosen: choices.OfRivals) -> None:
        if chosen.ratio:
            one, other = (rivalry.entrants[number - 1] for number in chosen.ratio)
            words = self.word("faster_than" if one.time <= other.time else "of_its_speed", other=other.name)
            if isinstance(rivalry, Ladder):
                self._divide(rivalry.speed(one), rivalry.speed(other), words, rivalry.unit)
            else:
                self._divide(other.time, one.time, words)

    def ladder(self, chosen: choices.OfRivals) -> None:
        ladder = Ladder(self, self.scenery, chosen)
        self._act(ladder.run(), "measured")
        self._rate(ladder, chosen)

    def contest(self, chosen: choices.OfRivals) -> None:
        contest = Contest(self, self.scenery, chosen)
        self._act(contest.run(), "contest_note")
        self._rate(contest, chosen)

    def gaps(self, chosen: choices.OfRivals) -> None:
        gaps = Gaps(self, self.scenery, chosen)
        self._act(gaps.run(), "gaps_note" if self.data.all_timed else "schematic")
        self._rate(gaps, chosen)

    # A matrix product

    def fetch(self, chosen: choices.OfFetch) -> None:
        self._act(Fetch(self, self.scenery, chosen).run(chosen), "small")

    def fetches(self, chosen: choices.Captioned) -> None:
        self._act(Repeats(self, self.scenery, chosen).fetches(), "small")

    def repeats(self, chosen: choices.OfRepeats) -> None:
        repeats = Repeats(self, self.scenery, chosen)
        self._act(repeats.pile(chosen), "pile_note")
        own, other = (bytes_of(each, chosen) for each in (repeats.launch, repeats.rival(chosen)))
        if other > own:
            self._divide(other, own, self.word("fewer"))
        else:
            self._conclude(self.hero.show(own, color=self.theme.waste))

    def strips(self, chosen: choices.OfShare) -> None:
        self._act(ProductBench(self, self.scenery, chosen).strips(), "small")

    def hops(self, chosen: choices.OfOperand) -> None:
        self._act(Hops(self, self.scenery, chosen).run(chosen), "small")

    def rectangle(self, chosen: choices.OfTable) -> None:
        self._act(ProductBench(self, self.scenery, chosen).rectangle(chosen), "small")

    def dot(self, chosen: choices.OfDot) -> None:
        self._act(ProductBench(self, self.scenery, chosen).dot(chosen), "small")

    def edge(self, chosen: choices.OfEdge) -> None:
        self._act(ProductBench(self, self.scenery, chosen).edge(chosen), "small")

    def rounding(self, chosen: choices.OfRounding) -> None:
        self._act(Rounding(self, self.scenery, chosen).run(chosen), "small")

    def order(self, chosen: choices.OfShare) -> None:
        self._act(Order(self, self.scenery, chosen).run(chosen), "small")

    def candidates(self, chosen: choices.OfCandidates) -> None:
        note = {"sm": "compiled", "times": "measured"}.get(chosen.under)
        self._act(Candidates(self, self.scenery, chosen).run(chosen), note)
        if chosen.under == "times":
            self._divide(self.data.longest_time, self.data.shortest_time, self.word("as_long"))
        elif chosen.under == "prediction":
            data = self.data
            working = (
                ""
                if data.work.memory_bound
                else f"{printed(data.dot_flops or data.flops)} ÷ {printed(data.peak)}"
            )
            self._conclude(
                self.hero.show(data.time_floor, self.word("floor"), self.theme.tensor, working=working)
            )

    # Attention

    def mismatch(self, chosen: choices.Captioned) -> None:
        self._act(Square(self, self.scenery, chosen).mismatch(), "small")

    def scores(self, chosen: choices.OfScores) -> None:
        self._act(Square(self, self.scenery, chosen).scores(chosen), "small")

    def square(self, chosen: choices.OfSquare) -> None:
        square = Square(self, self.scenery, chosen)
        self._act(square.sweep(chosen, afresh=not self._named("~loops")), "small")
        turns = square.tally(chosen)
        wasted = sum(is_idle for *_, is_idle in turns) * chosen.waste
        key, color = ("wasted", self.theme.waste) if wasted else ("turns_run", self.theme.tensor)
        self._conclude(self.hero.show(wasted or len(turns), self.word(key), color))

    def weights(self, chosen: choices.OfWeights) -> None:
        self._act(Weights(self, self.scenery, chosen).run(), "small")
