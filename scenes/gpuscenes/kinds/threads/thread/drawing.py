"""From a loop to a kernel, and one thread's way through it."""

from gpuscenes.kinds.threads.thread.data import ThreadData, Walk
from gpuscenes.kinds.threads.thread.pictures import GUARD, INDEX, SUM, Code, Crew, Life
from gpuscenes.kit import (
    Appear,
    Dim,
    Draw,
    Grow,
    Morph,
    Motion,
    Pulse,
    Send,
    Stage,
    Stagger,
    Swap,
    Vanish,
    view,
)


class Drawing(Stage[ThreadData]):
    @view
    def code(self) -> Code:
        return Code(self)

    @view
    def crew(self) -> Crew:
        return Crew(self)

    @view
    def life(self) -> Life:
        return Life(self)

    def loop(self) -> None:
        crew = self.crew
        worker, trips = crew.go_round()
        self.play(
            Appear(self.code.lines, crew.lists, self.passing(worker)),
            Dim(crew.lists.a.numbers, crew.lists.b.numbers),
            seconds=0.8,
        )
        self.passing(crew.lists.c.items)
        self.play(trips, seconds=5, fills=True)

    def kernel(self) -> None:
        code, lines = self.code, self.data.blind_lines
        self.play(self.spotlight(code.lines), code.rewrite(lines, 0), seconds=1, fills=True)
        self.play(code.unroll(lines), seconds=3, fills=True)
        remarks = code.remark(GUARD, "no_loop"), code.remark(INDEX, "first_value")
        self.play(Appear(self.passing(remarks)), seconds=0.5)
        count = self.hero.show(len(self.crew.threads.cells), self.word("threads"), self.theme.lanes)
        self.play(
            Stagger(map(Grow, self.crew.threads.cells)), count, self.note("one_block"), seconds=2, fills=True
        )

    def collide(self) -> None:
        crew, walks = self.crew, self.data.blind_walks
        self.play(self.spotlight(crew.threads, crew.lists, self.code.lines[INDEX]))
        self.play(crew.reach(walks, self.theme.waste), seconds=2, fills=True)
        self.play(crew.store(walks), seconds=1.5, fills=True)
        self.play(
            crew.mark_unwritten(self.theme.waste),
            self.hero.show(self.data.blind_sums, self.word("of_sums"), self.theme.waste),
        )

    def numbered(self) -> None:
        crew, code = self.crew, self.code
        self.play(
            self.pull_back(),
            Stagger(map(Appear, crew.numbers)),
            Vanish(crew.lists.c.items),
            crew.mark_unwritten(None),
            seconds=1.5,
        )
        self.play(code.point_at(INDEX), code.rewrite(self.data.kernel_lines, INDEX), seconds=1.5, fills=True)
        self.play(
            Appear(self.passing(code.remark(INDEX, "own_number"))),
            crew.reach(self.data.walks, self.theme.lanes),
            seconds=2,
            fills=True,
        )

    def follow(self) -> None:
        life, walk = self.life, self.data.walk
        body = self.crew.threads.cells[walk.thread]
        self.play(Vanish(self.picture(but=[self.code.lines, self.code.listing.cursor, body])), seconds=0.5)
        self.play(Morph(body, life.card), seconds=1.1)
        self.play(life.become(walk), Pulse(self.code.listing.cursor, stroke=self.theme.text), fills=True)
        self.play(Appear(self.passing(self.code.remark(INDEX, "place"))))
        self.play(life.think("registers", self.theme.on_chip))
        self.play(
            Stagger(map(Appear, life.registers, life.names)),
            seconds=2,
            fills=True,
        )

    def index(self) -> None:
        self._index(self.data.walk)

    def guard(self) -> None:
        walk = self.data.walk
        self.play(
            self.code.point_at(GUARD),
            self._on_line(GUARD),
            self.life.think("guard", index=walk.index, inside=walk.inside),
            seconds=0.8,
        )
        self.play(Draw(self.passing(self.life.extent())), seconds=1.5, fills=True)

    def load(self) -> None:
        self._load(self.data.walk)

    def store(self) -> None:
        self._store(self.data.walk)

    def another(self) -> None:
        self.play(self.life.become(self.data.other), seconds=0.6)
        for line_of_kernel in (self._index, self._load):
            line_of_kernel(self.data.other, pace=0.5)
        self.play(self.life.add(self.data.other), seconds=1.3, fills=True)
        self.play(self.pull_back(), self.life.store(self.data.other))

    def everyone(self) -> None:
        crew, walks = self.crew, self.data.walks
        life, last = self.life, crew.threads.cells[self.data.other.thread]
        self.play(Vanish(self.picture(but=life.card)), seconds=0.5)
        self.play(Morph(life.card, last), self.pull_back(), seconds=0.8)
        self.play(
            Appear(crew.threads, crew.numbers, crew.reaches, crew.lists),
            Dim(crew.lists.a.numbers, crew.lists.b.numbers),
            seconds=0.6,
        )
        self.play(crew.store(walks), seconds=1.5, fills=True)
        loop, copy, launch = self.code.loop_and_launch()
        self.play(Appear(loop), self.hero.show(len(walks), self.word("of_sums"), self.theme.lanes))
        self.play(Send(loop, copy))
        self.play(Swap(copy, launch), seconds=1, fills=True)
        self.play(self.hero.show(len(walks), self.word("launched"), self.theme.lanes))

    def _on_line(self, number: int) -> Motion:
        return self.spotlight(self.code.lines[number], self.code.listing.cursor, self.life)

    def _index(self, walk: Walk, pace: float = 1) -> None:
        life = self.life
        self.play(self.pull_back(), self.code.point_at(INDEX), Appear(life.memory), seconds=pace)
        self.play(
            self._on_line(INDEX), life.think("index", number=walk.thread, index=walk.index), seconds=pace
        )
        self.play(
            life.hold(0, walk.index, life.work),
            life.own_pair(walk),
            life.point(walk),
            seconds=1.5 * pace,
            fills=True,
        )

    def _load(self, walk: Walk, pace: float = 1) -> None:
        life = self.life
        self.play(
            self.code.point_at(SUM), self._on_line(SUM), life.think("pair", index=walk.index), seconds=pace
        )
        self.play(Appear(life.memory_name), seconds=0.4 * pace)
        for register, source, value in ((1, life.memory.a, walk.a), (2, life.memory.b, walk.b)):
            self.play(life.hold(register, value, source.items[walk.index]), seconds=1.5 * pace, fills=True)

    def _store(self, walk: Walk) -> None:
        self.play(self.look_at(self.life.card, fill=0.9), seconds=0.8)
        self.play(self.life.add(walk), seconds=2.5, fills=True)
        self.play(self.pull_back(), self.life.store(walk), seconds=1.4)
