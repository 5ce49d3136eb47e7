"""One pull back, from an SM to the chip to main memory."""

from gpuscenes.kinds.memory.capacities.areas import Areas, with_headroom
from gpuscenes.kinds.memory.capacities.data import CapacitiesData
from gpuscenes.kit import Appear, Schedule, Stage, Stagger, Vanish, view


class Drawing(Stage[CapacitiesData]):
    @view
    def areas(self) -> Areas:
        return Areas(self)

    def one_number(self) -> None:
        areas = self.areas
        self.cut_to(areas.one_number, fill=0.45)
        self.play(Appear(areas.numbers), self.note("true_areas"))
        self.play(self.look_at(areas.one_number, fill=0.1), seconds=4, fills=True)
        self.play(self.term("one_number", areas.one_number, None, "above", stays=False))
        self.linger(1, fills=True)

    def one_sm(self) -> None:
        areas = self.areas
        names = self.passing(areas.sm_names())
        merging = Schedule((0, 0.15, Appear(areas.sm, areas.patches)), (0.15, 0.4, Vanish(areas.numbers)))
        self.play(
            self.look_at(areas.sm, names, fill=0.97),
            merging,
            self.note("true_areas"),
            seconds=3.5,
            fills=True,
        )
        self.play(Stagger(map(Appear, names)), seconds=1.5)

    def whole_chip(self) -> None:
        areas, data = self.areas, self.data
        self.play(
            self.look_at(with_headroom(areas.chip), fill=1),
            Schedule((0, 0.3, Appear(areas.chip)), (0.3, 0.6, Vanish(areas.patches))),
            seconds=2.6,
        )
        names = (
            self.tag(areas.holding("all_sms", data.in_sms), areas.grids, "above"),
            self.tag(areas.holding("level_l2", data.capacities.l2), areas.l2, "above"),
        )
        self.play(Appear(self.passing(names)))
        total = self.hero.count(
            0, data.on_chip, self.word("on_chip"), self.theme.on_chip, working=self.word("chip_sum")
        )
        self.play(total, seconds=1.5, fills=True)

    def whole_card(self) -> None:
        areas, data, blue = self.areas, self.data, self.theme.off_chip
        whole = with_headroom(areas.chip, areas.memory)
        self.play(
            self.look_at(whole, fill=1),
            Schedule((0, 0.3, Appear(areas.memory)), (0, 0.4, Vanish(areas.l2[1]))),
            seconds=2.6,
        )
        names = (
            self.tag(self.text.name("on_chip", self.theme.on_chip), areas.chip, "above"),
            self.tag(areas.holding("level_memory", data.capacities.memory, blue), areas.memory, "above"),
        )
        self.play(Appear(names), seconds=0.5)
        tiles = self.hero.count(
            0, round(float(data.ratio)), self.word("as_much"), blue, working=self.word("card_sum")
        )
        self.play(areas.tile_memory(), tiles, seconds=4, fills=True)

    def visit(self) -> None:
        words, working = self.word("chipfuls"), self.word("model_sum")
        count = self.hero.show(self.data.chipfuls, words, self.theme.off_chip, working=working)
        self.play(self.areas.visit(), count, seconds=5, fills=True)
