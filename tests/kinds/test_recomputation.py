from dataclasses import replace

import numpy as np
import pytest

from gpumodel.simulators.attention import example_inputs, standard_attention, tiled_attention
from gpumodel.simulators.attention_gradients import log_sum_exp, stored_backward, tiled_backward
from gpuscenes.parts.paint import box_of
from support.scenes import staged, texts


@pytest.mark.parametrize(("tokens", "tile"), [(6, 2), (7, 3), (5, 5)])
def test_both_backward_passes_match_finite_differences(tokens, tile):
    inputs, upstream = example_inputs(tokens, 2), example_inputs(tokens, 2, seed=1).q
    tiled = tiled_backward(inputs, tiled_attention(inputs, tile), upstream).gradients
    plain = stored_backward(inputs, standard_attention(inputs).probabilities, upstream)

    def loss(name, nudge):
        return (
            standard_attention(replace(inputs, **{name: getattr(inputs, name) + nudge})).output * upstream
        ).sum()

    nudges = 1e-6 * np.eye(2 * tokens).reshape(-1, tokens, 2)
    for name in "qkv":
        expected = [(loss(name, nudge) - loss(name, -nudge)) / 2e-6 for nudge in nudges]
        np.testing.assert_allclose(getattr(tiled, name).ravel(), expected, atol=1e-7)
        np.testing.assert_allclose(getattr(plain, name).ravel(), expected, atol=1e-7)


def test_the_saved_number_is_the_log_of_each_rows_sum():
    inputs = example_inputs(9, 4)
    expected = np.log(np.exp(inputs.q @ inputs.k.T / 2).sum(axis=1))
    np.testing.assert_allclose(log_sum_exp(tiled_attention(inputs, 4)), expected)


def test_the_printed_shares_follow_from_the_printed_scores_and_saved_numbers():
    scores, stage = staged("recomputation", "rescore").passes.tile.values, staged("recomputation", "reshare")
    np.testing.assert_allclose(stage.passes.tile.values, np.exp(scores - stage.passes.tile_saved.values))
    np.testing.assert_allclose(stage.passes.tile.values, stage.data.standard.probabilities[:4, :4])


def test_ragged_tiles_draw_the_stored_squares_gradients():
    stage = staged("recomputation", "sweep", tokens=7, tile=3)
    plain = stored_backward(stage.data.inputs, stage.data.standard.probabilities, stage.data.upstream)
    for drawn, expected in zip(stage.passes.results, (plain.q, plain.k, plain.v), strict=True):
        np.testing.assert_allclose(np.nan_to_num(drawn.values.T), expected, atol=1e-12)


@pytest.mark.parametrize(("gpu", "ridge"), [("h100-sxm", 295.1), ("a100-sxm", 153.0)])
def test_the_bars_compare_four_bytes_with_one_dot_product_for_each_share(gpu, ridge):
    stage = staged("recomputation", "trade", gpu, tokens=6)
    store, recompute = (box_of(bar.fill).width for bar in stage.costs.bars)
    assert recompute / store == pytest.approx(2 * 128 / 4 / ridge, rel=0.002)


def test_the_saved_numbers_are_a_sliver_of_the_square():
    assert {"4", "GiB"} <= set(texts(staged("recomputation", "stored")))
    assert {"1", "MiB"} <= set(texts(staged("recomputation", "forward")))
