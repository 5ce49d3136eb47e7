from gpumodel.figure import Operand
from gpumodel.kernels.llm import Llm
from gpumodel.printing import printed
from gpuscenes.kinds.memory.kv_cache.causes import Bits, Chips, Heads, Reader
from gpuscenes.kinds.memory.kv_cache.data import CacheData
from gpuscenes.kinds.memory.kv_cache.notes import Notes
from gpuscenes.kinds.memory.kv_cache.tanks import COUNTED, Tanks
from gpuscenes.kit import Appear, Become, Draw, Motion, Schedule, Stage, Swap, Vanish, view


class Drawing(Stage[CacheData]):
    @view
    def notes(self) -> Notes:
        return Notes(self)

    @view
    def tanks(self) -> Tanks:
        return Tanks(self)

    @view
    def reader(self) -> Reader:
        return Reader(self)

    @view
    def heads(self) -> Heads:
        return Heads(self)

    @view
    def bits(self) -> Bits:
        return Bits(self)

    @view
    def chips(self) -> Chips:
        return Chips(self, self.tanks.doubled())

    def look_back(self) -> None:
        notes = self.notes
        self.cut_to(notes.so_far, fill=0.9)
        self.play(notes.write_prompt(), self.note("schematic"), seconds=1.6)
        self.play(notes.reach_back(), seconds=1.5)
        self.play(notes.gather(), seconds=2, fills=True)

    def keys(self) -> None:
        notes = self.notes
        self.play(self.look_at(notes.with_pairs))
        self.play(notes.leave(notes.keys, notes.names[0]), seconds=2, fills=True)
        self.play(notes.leave(notes.values, notes.names[1]), seconds=2, fills=True)

    def keep(self) -> None:
        notes = self.notes
        self.play(Vanish(notes.arcs), Appear(notes.kept), self.pull_back())
        self.play(notes.write_on(), seconds=5, fills=True)

    def layers(self) -> None:
        notes, size = self.notes, self.data.first_token.kv_per_token
        self.play(notes.deepen(), self.note(None), seconds=2.5)
        counting = self.hero.count(
            0, size, self.word("per_token"), self.theme.control, working=self.word("per_token_sum")
        )
        self.play(
            counting,
            Appear(notes.length),
            Appear(notes.one_token),
            seconds=2,
        )

    def request(self) -> None:
        notes, model, words, color = (
            self.notes,
            self.data.opening,
            self.word("per_request"),
            self.theme.control,
        )
        each = model.kv_per_token
        self.play(
            notes.lengthen(),
            self.hero.follow(lambda: notes.tokens * each, words, color),
            seconds=3,
            fills=True,
        )
        self.play(self.hero.show(model.kv_per_request, words, color, working=self.word("per_request_sum")))

    def memory(self) -> None:
        notes, tanks = self.notes, self.tanks
        self.play(Vanish(notes.depth, notes.length), seconds=0.4)
        one = tanks.point_out_one()
        shrinking = Schedule((0, 0.8, Become(notes.stack, tanks.columns)), (0.4, 1, tanks.open()))
        self.play(
            shrinking, self.look_at(one, tanks.walls, tanks.readings, tanks.caption), seconds=3, fills=True
        )
        self.play(Draw(self.passing(one)))

    def arrive(self) -> None:
        tanks = self.tanks
        counting = self.hero.follow(
            lambda: int(tanks.level.requests), self.word("requests"), self.theme.control
        )
        self.play(self.look_at(tanks.walls, tanks.readings, tanks.caption))
        self.play(tanks.admit_all(), counting, seconds=3, fills=True)

    def _lengthen(self, model: Llm, tokens: Operand) -> None:
        tanks = self.tanks
        counting = self.hero.follow(lambda: printed(round(tanks.level.tokens), ""), self.word("length"))
        self.play(tanks.hold(model, tokens), counting, seconds=3, fills=True)

    def outweigh(self) -> None:
        self._lengthen(self.data.even, self.data.even_tokens)

    def fill(self) -> None:
        self._lengthen(self.data.full, self.data.most_tokens)

    def _time(self, before: Llm | None, after: Llm) -> Motion:
        start = before.decode.time_floor if before else 0
        work = after.decode
        working = (
            self.word("pass_sum", size=work.bytes, rate=work.bytes / work.memory_time) * work.memory_bound
        )
        return self.hero.count(start, work.time_floor, self.word("pass"), self.theme.link, working=working)

    def _hold(self, model: Llm, tokens: Operand) -> Motion:
        """In step with a hero that counts."""
        return Schedule((0, COUNTED, self.tanks.hold(model, tokens)))

    def _one_pass(self) -> None:
        reader = self.reader
        self.play(self.tanks.scan(), reader.flow(), self._time(None, self.data.full), seconds=3, fills=True)
        self.passing([reader.tokens, reader.count])
        self.play(reader.give())

    def read(self) -> None:
        self.play(self.pull_back(), Appear(self.reader.chip), self.note("skipped"), seconds=1.2)
        self._one_pass()

    def overflow(self) -> None:
        tanks = self.tanks
        counting = self.hero.count(0, self.data.excess, self.word("no_room"), self.theme.waste)
        growing = self._hold(self.data.overfull, self.data.too_many_tokens)
        self.play(Appear(tanks.spill), seconds=0.5)
        self.play(growing, counting, seconds=3, fills=True)

    def settle(self) -> None:
        self.play(self.tanks.hold(self.data.full, self.data.most_tokens), self.pull_back(), seconds=1.2)
        self._one_pass()

    def _shrink(self, cause: Motion, before: Llm, after: Llm) -> None:
        tanks = self.tanks
        self.play(Appear(self.passing(tanks.former_level())), seconds=0.3)
        self.play(
            cause, self._hold(after, self.data.most_tokens), self._time(before, after), seconds=3, fills=True
        )

    def wiring(self) -> None:
        self.play(Swap(self.reader.chip, self.heads))
        self.play(self.focus(self.heads), seconds=1.2)
        self.play(self.heads.flow(), seconds=2, fills=True)

    def fewer_heads(self) -> None:
        self.play(self.pull_back(), seconds=1.2)
        self._shrink(self.heads.merge(), self.data.full, self.data.shared)

    def fewer_bits(self) -> None:
        self.play(Vanish(self.heads), self.pull_back(), seconds=0.5)
        self.play(Appear(self.bits))
        self._shrink(self.bits.drop(), self.data.shared, self.data.narrow)

    def more_cards(self) -> None:
        self.play(Vanish(self.bits), seconds=0.5)
        self.play(self.tanks.double(self.data.spread), seconds=2)
        self.play(Appear(self.chips, offset=(0, -20)))
        self._read_together(self.data.spread)
        self.play(self.chips.swap(), seconds=2, fills=True)

    def _read_together(self, model: Llm) -> None:
        self.play(self.tanks.scan(), self.chips.flow(), self._time(None, model), seconds=3, fills=True)

    def refill(self) -> None:
        self._lengthen(self.data.refilled, self.data.refill_tokens)

    def read_again(self) -> None:
        self._read_together(self.data.refilled)
