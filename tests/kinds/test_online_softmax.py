import numpy as np
import pytest

from gpumodel.errors import ModelError
from gpuscenes.parts.paint import box_of
from support.attention import data_of
from support.scenes import staged, texts


@pytest.mark.parametrize("given", [{}, {"scores": (1, 0.5, 0.2, 0.1, 3, 2, 4), "tile": 2}])
def test_online_softmax_ends_with_plain_softmax(given):
    stage = staged("online-softmax", "divide", **given)
    scores, values = stage.data.inputs.k[:, 0], stage.data.inputs.v[:, 0]
    weights = np.exp(scores - scores.max())
    heights = [box_of(bar).height / stage.line.unit for bar in stage.line.bars]
    np.testing.assert_allclose(heights, weights, atol=1 / stage.line.unit)
    answer = weights @ values / weights.sum()
    assert {f"{answer:.2f}", f"the whole row gave {answer:.2f}"} <= set(texts(stage))
    total, accumulator = (box_of(segments).width for segments in stage.kept.segments)
    assert accumulator / total == pytest.approx(answer)


def test_the_sum_shrinks_by_the_exponential_of_the_jump():
    before, after = (staged("online-softmax", step).kept.segments[0][:4] for step in ("factor", "rescale"))
    assert box_of(after).width / box_of(before).width == pytest.approx(np.exp(2.0 - 2.7))


def test_a_row_whose_maximum_never_jumps_is_refused():
    with pytest.raises(ModelError, match="beyond the first tile"):
        data_of("online-softmax", scores=(5, 1, 2, 3), tile=2)._refuse_undrawable()
