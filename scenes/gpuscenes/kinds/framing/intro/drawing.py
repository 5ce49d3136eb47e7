"""The cold open: two jobs become one grid of sums, and the grid becomes the die."""

from gpuscenes.kinds.framing.intro.chip import Chip
from gpuscenes.kinds.framing.intro.data import IntroData
from gpuscenes.kinds.framing.intro.picture import Picture
from gpuscenes.kinds.framing.intro.sums import Cards, SameSum
from gpuscenes.kinds.framing.intro.words import Words
from gpuscenes.kit import Appear, Morph, Stage, Things, Vanish, view


class Drawing(Stage[IntroData]):
    @view
    def spheres(self) -> Picture:
        return Picture(self)

    @view
    def words(self) -> Words:
        return Words(self)

    @view
    def pair(self) -> SameSum:
        return SameSum(self, self.spheres.screen, [self.words.prompt, self.words.answer])

    @view
    def cards(self) -> Cards:
        return Cards(self, self.spheres.screen)

    @view
    def chip(self) -> Chip:
        return Chip(self)

    def pixels(self) -> None:
        self.play(self.spheres.scan(), seconds=3, fills=True)

    def relight(self) -> None:
        count = self.hero.show(self.word("pixel_count"), self.word("pixels"))
        self.play(self.spheres.swing_light(), count, seconds=4, fills=True)

    def one_pixel(self) -> None:
        spheres = self.spheres
        self.play(self.look_at(spheres.close_up, fill=1), seconds=1.6)
        self.play(spheres.mark(), seconds=0.5)
        for factor in range(2):
            self.play(spheres.point(factor), seconds=1.7, fills=True)

    def pixel_sum(self) -> None:
        table = self.spheres.table
        self.play(Appear(table.signs, table.names[2:]), seconds=0.5)
        for index in range(len(table.rows)):
            self.play(table.work(index), fills=True)
        self.play(Appear(table.answer), seconds=0.6)

    def prompt(self) -> None:
        self.switch_to(self.words)
        self.play(self.words.write(), seconds=1.4)
        self.play(self.words.offer(), seconds=2, fills=True)

    def weights(self) -> None:
        self.play(self.words.make_room(), self.note("illustrative"), seconds=0.8)
        self.play(self.words.boil_down(), seconds=2.2, fills=True)
        self.play(self.words.list_words(), seconds=2, fills=True)

    def scores(self) -> None:
        self.play(self.words.score(), seconds=3.5, fills=True)
        self.play(self.words.fill_gap(), seconds=0.9)

    def same_sum(self) -> None:
        words, pair = self.words, self.pair
        sentence: Things = [words.prompt, words.answer]
        self.play(Vanish(self.picture(but=sentence)), seconds=0.5)
        self.play(Morph(sentence, pair.jobs[1]), seconds=0.8)
        self.play(Appear(pair), seconds=0.8)
        for index in range(len(self.data.marked_sum)):
            self.play(pair.step(index), fills=True)

    def many_sums(self) -> None:
        cards = self.cards
        cells = [cell[0] for table in self.pair.tables for column in table.columns for cell in column]
        self.play(Vanish(self.picture(but=cells)), seconds=0.5)
        self.play(Morph(cells, cards.frames), seconds=1.1)
        self.play(Appear(cards.writing), seconds=0.5)
        for index in range(len(self.data.marked_sum)):
            self.play(cards.step(index), fills=True)

    def lanes(self) -> None:
        cards, chip = self.cards, self.chip
        self.play(Vanish(cards.writing), self.note("schematic"), seconds=0.6)
        chip.take_in(cards.frames)
        self.cut_to(chip.bench, fill=1)
        self.play(Morph(cards.frames, chip.seats), seconds=1.2, fills=True)
        count = self.hero.show(
            self.gpu.sm.fp32_lanes, f"{self.word('lanes')} {self.word('in_a_group')}", self.theme.lanes
        )
        self.play(self.look_at(chip.group, fill=0.9), Appear(chip.package), Vanish(chip.seats), seconds=2)
        self.play(count, self.spotlight(chip.package), fills=True)

    def whole_die(self) -> None:
        chip = self.chip
        self.play(self.pull_back(), chip.spread(), seconds=3)
        count = self.hero.count(
            0, self.gpu.fp32_lanes, self.word("on_the_die"), self.theme.lanes, working=self.word("lanes_sum")
        )
        self.play(count, Appear(chip.names), seconds=1.5, fills=True)

    def rate(self) -> None:
        number, _, scale = self.word("rate").partition(" ")
        rate = self.hero.show(
            number, self.word("rate_unit"), self.theme.lanes, unit=scale, working=self.word("rate_sum")
        )
        self.play(self.chip.do_both_jobs(), rate, seconds=4, fills=True)

    def waiting(self) -> None:
        idle = self.hero.count(
            0, self.data.waiting_share, self.word("waiting"), self.theme.waste, unit="%", digits=2
        )
        self.play(self.chip.go_dark(), idle, seconds=3, fills=True)

    def all_lit(self) -> None:
        self.play(self.chip.package.light_up(), seconds=3.5, fills=True)
        self.linger(1)
