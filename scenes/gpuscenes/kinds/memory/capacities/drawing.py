"""One pull back, from an SM to the chip to main memory."""

from gpuscenes.kinds.memory.capacities.areas import Areas, with_headroom
from gpuscenes.kinds.memory.capacities.data import CapacitiesData
from gpuscenes.kit import Appear, Become, Schedule, Stage, Together, Vanish, view


class Drawing(Stage[CapacitiesData]):
    @view
    def areas(self) -> Areas:
        return Areas(self)

    def one_number(self) -> None:
        areas = self.areas
        self.cut_to(areas.one_number, fill=0.5)
        self.play(Appear(areas.numbers), self.note("true_areas"))
        name = self.tag(self.text.heading("one_number"), areas.one_number, "above")
        self.play(Appear(name))
        self.linger(1.5, fills=True)
        self.play(Vanish(name), seconds=0.3)
        count = self.hero.count(1, self.data.in_patch, self.word("numbers"), self.theme.on_chip)
        self.play(
            self.look_at(areas.one_patch, fill=0.97),
            Schedule((0.2, 1, Together(areas.count_numbers(), count))),
            seconds=3,
            fills=True,
        )
        self.play(
            self.term("white", areas.one_patch, None, "right", stays=False),
            seconds=0.5,
        )

    def one_sm(self) -> None:
        areas, data = self.areas, self.data
        names = self.passing(areas.sm_names())
        arriving = Appear(areas.sm, areas.patches, areas.uncounted, areas.patch_mark, areas.numbers)
        self.play(
            self.look_at(areas.sm, names, fill=1),
            Schedule((0.3, 0.7, arriving)),
            self.note("true_areas"),
            seconds=2,
        )
        patch = self.tag(self.text.name("patch"), areas.patch_mark, "left")
        count = self.hero.count(data.in_patch, data.in_one_sm, self.word("numbers"), self.theme.on_chip)
        self.play(
            areas.count_patches(),
            count,
            Schedule((0, 0.2, Appear(names, self.passing(patch)))),
            seconds=3,
            fills=True,
        )

    def whole_chip(self) -> None:
        areas, data = self.areas, self.data
        detail = Vanish(areas.patches, areas.uncounted, areas.patch_mark, areas.numbers)
        self.play(
            self.look_at(with_headroom(areas.chip), fill=1),
            Schedule((0.3, 0.7, detail), (0.5, 1, Appear(areas.sm_mark))),
            seconds=1.8,
        )
        names = (
            self.tag(areas.holding("all_sms", data.in_sms), areas.grids, "above"),
            self.tag(areas.holding("level_l2", data.capacities.l2), areas.l2, "below"),
        )
        ours = self.tag(self.text.name("one_sm"), areas.sm_mark, "right", avoid=areas.chip)
        # A tall L2 leaves no room for that name.
        fitting = () if ours.covers else ours
        total = self.hero.count(
            0, data.on_chip, self.word("on_chip"), self.theme.on_chip, working=self.word("chip_sum")
        )
        naming = Schedule((0, 0.15, Appear(self.passing(fitting))), (0.6, 0.8, Appear(self.passing(names))))
        self.play(areas.count_chip(), total, naming, seconds=3.5, fills=True)

    def whole_card(self) -> None:
        areas, data, blue = self.areas, self.data, self.theme.off_chip
        whole = with_headroom(areas.chip, areas.memory)
        self.play(Become([areas.chip, areas.sm, areas.sm_mark], areas.packed), seconds=1.4)
        self.play(self.look_at(whole, fill=1), Schedule((0, 0.3, Appear(areas.memory))), seconds=2.6)
        names = (
            self.tag(self.text.name("on_chip", self.theme.on_chip), areas.packed, "below"),
            self.tag(areas.holding("level_memory", data.capacities.memory, blue), areas.memory, "above"),
        )
        self.play(Appear(names), areas.copy_to_memory(), seconds=0.8)
        tiles = self.hero.count(
            0, round(float(data.ratio)), self.word("as_much"), blue, working=self.word("card_sum")
        )
        self.play(areas.tile_memory(), tiles, seconds=4, fills=True)

    def visit(self) -> None:
        words, working = self.word("chipfuls"), self.word("model_sum")
        count = self.hero.show(self.data.chipfuls, words, self.theme.off_chip, working=working)
        self.play(self.areas.visit(), count, seconds=5, fills=True)
