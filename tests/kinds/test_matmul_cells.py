import numpy as np
import pytest

from support.scenes import staged, texts


def numbers(matrix):
    return np.array([[int(number.text) for number in row] for row in matrix.numbers])


@pytest.mark.parametrize(("step", "outputs", "steps"), [("any_order", 6, "96"), ("all_at_once", 7, "4")])
def test_the_printed_product_is_right_in_any_order(step, outputs, steps):
    stage = staged("matmul-cells", step, outputs=outputs)
    assert (numbers(stage.matrices._x) @ numbers(stage.matrices._w) == numbers(stage.matrices._y)).all()
    assert stage._director.read_hero() == steps


@pytest.mark.parametrize(("gpu", "lanes", "each"), [("h100-sxm", 16896, "993"), ("a100-sxm", 6912, "2,428")])
def test_a_full_layer_is_shared_among_the_real_lanes(gpu, lanes, each):
    stage = staged("matmul-cells", "lanes", gpu)
    assert stage.full._chip.lanes.count == lanes
    assert each in texts(stage)
