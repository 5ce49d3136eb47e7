from gpumodel.figure import Operand
from gpumodel.kernels.llm import Llm
from gpumodel.printing import printed
from gpuscenes.kinds.memory.kv_cache.causes import Bits, Heads, Reader
from gpuscenes.kinds.memory.kv_cache.data import CacheData
from gpuscenes.kinds.memory.kv_cache.notes import Notes
from gpuscenes.kinds.memory.kv_cache.tanks import HEADROOM, Tanks
from gpuscenes.kit import Appear, Become, Motion, Stage, Vanish, view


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
        size, words = self.data.opening.kv_per_request, self.word("per_request")
        counting = self.hero.count(0, size, words, self.theme.control, working=self.word("per_request_sum"))
        self.play(self.notes.lengthen(), counting, seconds=3, fills=True)

    def memory(self) -> None:
        notes, tanks = self.notes, self.tanks
        self.play(Vanish(notes.depth, notes.length), seconds=0.4)
        self.play(
            Become(notes.stack, tanks.columns),
            self.look_at(tanks.walls, tanks.readings, tanks.caption),
            seconds=2,
        )
        self.play(tanks.open(), seconds=1.5)
        self.play(self.term("one_request", tanks.columns, self.theme.control, "right", "above", stays=False))

    def arrive(self) -> None:
        tanks = self.tanks
        counting = self.hero.follow(
            lambda: int(tanks.level.requests), self.word("requests"), self.theme.control
        )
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
        return self.hero.count(start, after.decode.time_floor, self.word("pass"), self.theme.link)

    def read(self) -> None:
        reader = self.passing(self.reader)
        self.play(self.pull_back(), Appear(reader.chip), seconds=1.2)
        self.play(self.tanks.scan(), reader.flow(), self._time(None, self.data.full), seconds=3, fills=True)
        self.play(reader.give())

    def overflow(self) -> None:
        tanks, color = self.tanks, self.theme.waste
        counting = self.hero.count(0, self.data.excess, self.word("no_room"), color)
        growing = tanks.hold(self.data.overfull, self.data.too_many_tokens)
        self.play(Appear(tanks.spill), self.look_at(HEADROOM, tanks.readings, tanks.caption))
        self.play(growing, counting, seconds=3, fills=True)

    def settle(self) -> None:
        tanks, reader = self.tanks, self.passing(self.reader)
        self.play(tanks.hold(self.data.full, self.data.most_tokens), self.pull_back(), seconds=1.2)
        self.play(Appear(reader.chip), seconds=0.5)
        self.play(tanks.scan(), reader.flow(), self._time(None, self.data.full), seconds=3, fills=True)
        self.play(reader.give())

    def _shrink(self, cause: Motion, before: Llm, after: Llm) -> None:
        tanks = self.tanks
        self.play(Appear(self.passing(tanks.former_level())), seconds=0.3)
        self.play(
            cause, tanks.hold(after, self.data.most_tokens), self._time(before, after), seconds=3, fills=True
        )

    def wiring(self) -> None:
        self.play(Appear(self.heads))
        self.play(self.focus(self.heads), seconds=1.5)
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
        timing = self._time(self.data.narrow, self.data.spread)
        self.play(self.tanks.double(self.data.spread), timing, seconds=3, fills=True)

    def refill(self) -> None:
        self._lengthen(self.data.refilled, self.data.refill_tokens)
