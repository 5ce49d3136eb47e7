import numpy as np
import pytest

from gpuscenes.parts.paint import box_of
from support.scenes import staged, texts


def test_it_opens_on_the_square_that_the_scores_end_on():
    ended = staged("attention-scores", "outputs").board.square.values
    np.testing.assert_allclose(staged("attention-memory", "square", tokens=7).growth.square.values, ended)


def test_three_doublings_multiply_the_cells_by_64():
    stage = staged("attention-memory", "again", tokens=5)
    assert stage.growth.square.field.count == 25 * 64
    assert {"40 queries", "40 keys"} <= set(texts(stage))
    assert "100" in texts(staged("attention-memory", "double", tokens=5))


def test_all_the_heads_squares_are_weighed():
    assert {"8", "GiB"} <= set(texts(staged("attention-memory", "heads")))


@pytest.mark.parametrize(("gpu", "capacity"), [("h100-sxm", 80), ("rtx-4090", 24)])
def test_the_area_held_is_the_share_of_memory(gpu, capacity):
    tank = staged("attention-memory", "memory", gpu).tank
    assert (box_of(tank.held).height / box_of(tank.memory).height) ** 2 == pytest.approx(8.25 / capacity)


def test_memory_fills_within_a_percent_of_where_the_real_card_did():
    tank = staged("attention-memory", "fill").tank
    assert box_of(tank.held).height == pytest.approx(box_of(tank.memory).height, rel=0.001)
    assert tank.tokens == pytest.approx(25_536, rel=0.01)
    assert not len(tank.spilled.points)
    assert len(staged("attention-memory", "overflow").tank.spilled.points)
