import numpy as np
import pytest

from gpuscenes.parts.paint import box_of
from support.scenes import shown, staged, texts


@pytest.mark.parametrize("side", [3, 4])
def test_the_product_is_tallied_and_placed_on_the_ruler(side):
    stage = staged("intensity", "product", side=side)
    a, b, c = (matrix.values for matrix in stage.matrices.matrices)
    np.testing.assert_array_equal(a @ b, c)
    assert (stage.tally.flops[0].text, stage.tally.moved[0].text) == (str(2 * side**3), str(12 * side**2))
    assert box_of(stage.matmul_mark[0]).center[0] == pytest.approx(stage.scale.place(side / 6), abs=1.5)


def test_the_growing_product_stops_on_the_balance_point_and_then_passes_it():
    stage = staged("intensity", "grow")
    post = box_of(stage.scale.ground[2])
    assert box_of(stage.matmul_mark[0]).center[0] == pytest.approx(post.left, abs=1.5)
    assert "120 × 120" in texts(stage)
    stage = staged("intensity", "beyond")
    assert box_of(stage.matmul_mark[0]).left > post.right
    assert {"512 × 512", "= 85"} <= set(texts(stage))


@pytest.mark.parametrize("gpu", ["h100-sxm", "rtx-4090"])
def test_one_intensity_lies_between_the_two_balance_points(gpu):
    lanes, tensor, same = staged("intensity", "ceilings", gpu).scale.ceilings()
    assert box_of(lanes[0][2]).right < box_of(same[0]).left < box_of(tensor[0][2]).left


def test_the_ruler_and_both_marks_are_left_for_the_roofline():
    stage = staged("intensity", "ceilings")
    assert stage._named("ruler") and len(shown(stage, [stage.add_mark, stage.matmul_mark])) == 2
