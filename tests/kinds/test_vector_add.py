import numpy as np
import pytest

from gpuscenes.theme import rgb
from support.scenes import shown, staged


@pytest.mark.parametrize("length", [4, 12])
def test_each_drawn_sum_is_the_sum_of_the_numbers_above_it(length):
    stage = staged("vector-add", "all_sums", length=length)
    a, b, c = (
        [int(n.text) for n in shown(stage, row.numbers)]
        for row in (stage.short.lists.a, stage.short.lists.b, stage.short.lists.c)
    )
    assert c == [x + y for x, y in zip(a, b, strict=True)]
    assert len(c) == length


def test_the_grown_lists_have_as_many_cells_as_the_counter_says():
    stage = staged("vector-add", "grow", length=6, growth=3)
    assert [field.count for field in shown(stage, stage.long.fields)] == [384] * 3
    assert stage._director.read_hero() == "384"


def test_one_adder_does_one_row_and_the_counter_has_the_rest():
    stage = staged("vector-add", "one_adder", length=6, growth=3)
    done = np.isclose(stage.long.fields[2].colors[:, :3], rgb(stage.theme.lanes)).all(axis=1).sum()
    assert (done, stage._director.read_hero()) == (48, "336")
