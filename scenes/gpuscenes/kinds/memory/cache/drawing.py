"""A small simulated cache, and then the staircase of waits that real ones make."""

from gpuscenes.kinds.memory.cache.data import CacheData
from gpuscenes.kinds.memory.cache.halves import Halves
from gpuscenes.kinds.memory.cache.laps import Laps
from gpuscenes.kinds.memory.cache.reads import Reads
from gpuscenes.kinds.memory.cache.stairs import Stairs
from gpuscenes.kit import Appear, Draw, Grow, InTurn, Schedule, Send, Stage, Stagger, Vanish, view
from gpuscenes.parts.paint import leaves


class Drawing(Stage[CacheData]):
    @view
    def reads(self) -> Reads:
        return Reads(self)

    @view
    def stairs(self) -> Stairs:
        return Stairs(self)

    @view
    def cache_halves(self) -> Halves:
        return Halves(self)

    @view
    def laps(self) -> Laps:
        return Laps(self)

    def misses(self) -> None:
        reads, blue = self.reads, self.theme.off_chip
        self.play(Appear(reads.machine), self.note("model"))
        name = self.term("miss", reads.long_way, blue, "above", stays=False)
        wait = self.hero.show(self.gpu.latency.memory, self.word("misses"), blue)
        self.play(reads.read(self.data.first_pass[:1]), seconds=4, fills=True)
        self.play(name, wait, seconds=0.5)
        self.play(reads.read(self.data.first_pass[1:]), seconds=5, fills=True)

    def hits(self) -> None:
        reads, amber = self.reads, self.theme.on_chip
        self.play(self.spotlight(reads.near_side, reads.wire, reads.tape), seconds=0.6)
        name = self.term("hit", reads.short_way, amber, "above", stays=False)
        wait = self.hero.show(self.gpu.latency.l2, self.word("hits"), amber)
        self.play(reads.read(self.data.second_pass[:1]), seconds=1.5, fills=True)
        self.play(name, wait, seconds=0.5)
        self.play(reads.read(self.data.second_pass[1:]), seconds=2.5, fills=True)

    def overflow(self) -> None:
        reads = self.reads
        self.play(self.pull_back(), seconds=0.6)
        self.play(reads.read(self.data.longer_loop[:1]), seconds=4, fills=True)
        self.play(self.term("evicted", reads.exit, self.theme.off_chip, "right"), seconds=0.5)
        self.linger(1, fills=True)

    def evictions(self) -> None:
        lines, laps = self.reads.in_order, self.laps
        self.play(
            Schedule(
                (0, 0.3, Vanish(self.picture(but=lines))),
                (0.3, 0.32, Vanish(lines)),
                (0.3, 0.85, Send(lines, laps.cards)),
                (0.75, 1, Appear(laps.ring)),
            ),
            seconds=1.5,
        )
        score = self.hero.follow(
            lambda: self.word("score", hits=laps.hits, reads=laps.done),
            self.word("were_hits"),
            self.theme.on_chip,
        )
        self.play(laps.go_round(), score, seconds=7, fills=True)

    def staircase(self) -> None:
        stairs = self.stairs
        self.switch_to(stairs)
        self.play(Appear(stairs.chart, stairs.machine, stairs.edges), self.note("log_scale"))
        wait = self.hero.follow(lambda: stairs.wait, self.word("each_read"), self.theme.link)
        self.play(InTurn(*map(stairs.outgrow, range(len(stairs.treads)))), wait, seconds=6, fills=True)

    def measured(self) -> None:
        stairs = self.stairs
        self.play(
            Stagger(map(Grow, stairs.dots), 0.2),
            Schedule((0, 0.2, Vanish(stairs.loads))),
            self.note("measured_note"),
            seconds=2.5,
            fills=True,
        )
        self.play(self.spotlight(stairs.plot), seconds=0.6)
        if self.data.has_far_half:
            self.play(Draw(stairs.landing))
        self.linger(1.5, fills=True)

    def halves(self) -> None:
        die = self.cache_halves
        self.switch_to(die)
        self.play(Appear(die.chip, die.whole, die.chart, die.edges, die.dots), self.note("halves_note"))
        self.play(die.split(), seconds=1.3)
        self.play(die.fill(0), seconds=2.5, fills=True)
        self.play(die.fill(1), seconds=3, fills=True)

    def last_step(self) -> None:
        self.switch_to(self.stairs)
        dotted = set(leaves(self.stairs.dots)) & set(self.picture())
        self.play(
            self.spotlight(self.stairs.last_two),
            self.note("measured_note" if dotted else "log_scale"),
            seconds=0.6,
        )
        cost = self.hero.show(
            self.word("miss_cost"), self.word("longer"), self.theme.waste, working=self.word("miss_sum")
        )
        self.play(Draw(self.stairs.last_rise), cost, seconds=1.5)
        self.play(self.stairs.race(), Schedule((0, 0.1, Appear(self.stairs.loads))), seconds=5, fills=True)
