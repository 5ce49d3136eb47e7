import numpy as np
import pytest

from gpumodel.errors import ModelError
from gpuscenes.chapter.registry import scene_kind
from gpuscenes.kinds.attention.flash_kernel.data import CODE
from gpuscenes.parts.paint import box_of
from support.hardware import model
from support.scenes import filled_with, staged, texts


def plain_attention(inputs):
    weights = np.exp(inputs.q @ inputs.k.T / np.sqrt(inputs.q.shape[1]))
    return weights / weights.sum(axis=1, keepdims=True) @ inputs.v


@pytest.mark.parametrize(("tokens", "head_size", "tile", "across"), [(16, 4, 4, 4), (11, 3, 5, 3)])
def test_the_sweep_covers_the_square_and_leaves_plain_attention(tokens, head_size, tile, across):
    stage = staged("flash-tiles", "sweep", tokens=tokens, head_size=head_size, tile=tile)
    assert len(stage.chip.tiles) == across**2
    assert (stage.chip.computed.number.text, stage.chip.stored.number.text) == (str(tokens**2), "0")
    np.testing.assert_allclose(stage.board.o.values, plain_attention(stage.data.inputs))
    last_rows = tokens - tile * (across - 1)
    assert stage.chip.held["queries"].values.shape == (last_rows, head_size)
    assert sum(bool(label.text) for label in stage.chip.columns["max"]) == last_rows


def test_queries_stay_while_keys_pass_and_only_their_rows_finish():
    stage = staged("flash-tiles", "finish_rows")
    inputs = stage.data.inputs
    np.testing.assert_array_equal(stage.chip.held["queries"].values, inputs.q[:4])
    np.testing.assert_array_equal(stage.chip.held["keys"].values, inputs.k[12:].T)
    assert np.isfinite(stage.board.o.values).all(axis=1).tolist() == [True] * 4 + [False] * 12


def test_a_factor_shows_where_the_maximum_jumps():
    stage = staged("flash-tiles", "rescale")
    scores = stage.data.inputs.q[:4] @ stage.data.inputs.k[:8].T / 2
    factors = np.exp(scores[:, :4].max(axis=1) - scores.max(axis=1))
    assert (factors < 1).any()
    expected = [f"×{factor:.2f}" if factor < 1 else "" for factor in factors]
    assert [label.text for label in stage.chip.columns["rescale"]] == expected
    shrunk = np.exp(scores[:, :4] - scores.max(axis=1, keepdims=True)).sum(axis=1)
    assert [label.text for label in stage.chip.columns["sum"]] == [f"{each:.2f}" for each in shrunk]
    assert len(stage.chip.records) == (factors < 1).sum()


@pytest.mark.parametrize(
    ("settings", "share"), [(None, 96 / 228), ({"gpu.sm.shared_memory": "64 KB"}, 48 / 64)]
)
def test_full_size_tiles_take_their_share_of_shared_memory(settings, share):
    stage = staged("flash-tiles", "fit", settings=settings)
    assert box_of(stage.fitted).width / box_of(stage.shared).width == pytest.approx(share, rel=0.001)


@pytest.mark.parametrize("given", [{}, {"scores": (1, 0.5, 0.2, 0.1, 3, 2, 4), "tile": 2}])
def test_online_softmax_ends_with_plain_softmax(given):
    stage = staged("online-softmax", "divide", **given)
    weights = np.exp(stage.scores - stage.scores.max())
    heights = [box_of(bar).height / stage.line.unit for bar in stage.line.bars]
    np.testing.assert_allclose(heights, weights, atol=1 / stage.line.unit)
    assert stage.found[2].text == stage.expected[2].text == f"{weights @ stage.values / weights.sum():.2f}"


def test_the_sum_shrinks_by_the_exponential_of_the_jump():
    before, after = (staged("online-softmax", step).sum.segments[:4] for step in ("factor", "rescale"))
    assert box_of(after).width / box_of(before).width == pytest.approx(np.exp(2.0 - 2.7))


@pytest.mark.parametrize(
    ("kind", "given", "cause"),
    [
        ("online-softmax", {"scores": (5, 1, 2, 3), "tile": 2}, "beyond the first tile"),
        ("flash-tiles", {"tokens": 6, "tile": 8}, "less than `tokens`"),
        ("flash-kernel", {"full_tokens": 65536}, "blocks can be drawn"),
        ("attention-scores", {"asker": "they"}, "word of the sentence"),
    ],
)
def test_what_cannot_be_drawn_is_refused(kind, given, cause):
    declared = scene_kind(kind)
    with pytest.raises(ModelError, match=cause):
        declared.data(model(), declared.parameters(**given))._refuse_undrawable()


def test_the_kernel_on_screen_computes_attention():
    inputs = staged("flash-kernel", "fuse").data.inputs
    output = np.zeros_like(inputs.v)

    def store(matrix, block, rows):
        matrix[4 * block : 4 * block + 4] = rows

    names = vars(np) | {"Q": inputs.q, "K": inputs.k, "V": inputs.v, "O": output, "d": 4, "tiles": 4}
    names |= {
        "load": lambda matrix, tile: matrix[4 * tile : 4 * tile + 4],
        "store": store,
        "rowmax": lambda s: s.max(axis=1, keepdims=True),
        "rowsum": lambda p: p.sum(axis=1, keepdims=True),
    }
    for block in range(4):
        exec("\n".join(CODE), names | {"block": block})
    np.testing.assert_allclose(output, plain_attention(inputs))


@pytest.mark.parametrize(("gpu", "heads", "sms"), [("h100-sxm", 32, 132), ("a100-sxm", 8, 108)])
def test_a_block_for_each_tile_and_head_keeps_every_sm_busy(gpu, heads, sms):
    stage = staged("flash-kernel", "deal", gpu, heads=heads)
    assert stage.blocks.count == 8192 // 128 * heads
    assert len(filled_with(stage.die.sms, stage.theme.lanes)) == sms


@pytest.mark.parametrize(("step", "saving", "reads"), [("traffic", 2, 64), ("smaller_tiles", 1, 128)])
def test_tiles_of_128_halve_the_traffic_and_tiles_of_64_save_nothing(step, saving, reads):
    stage = staged("flash-result", step)
    areas = stage.areas
    standard, tiled = box_of(areas.needed[0], areas.squares), box_of(areas.needed[1], stage.strips)
    assert standard.width / tiled.width == pytest.approx(saving, rel=0.01)
    assert box_of(areas.squares[0]).width == pytest.approx(standard.height)
    assert stage.strips.colors[:, 3].sum() == 2 * (reads - 1)
    assert f"K and V, read {reads} times" in texts(stage)


@pytest.mark.parametrize(("gpu", "peak"), [("h100-sxm", 989.4), ("a100-sxm", 312)])
def test_the_tiled_job_ends_on_the_flat_roof(gpu, peak):
    stage = staged("flash-result", "least_time", gpu)
    assert stage.chart.values_at(box_of(stage.job).center) == pytest.approx((8192 / 2, peak), rel=0.002)


def test_the_measured_gain_is_shown_for_every_length_and_given_as_a_range():
    stage = staged("flash-result", "measured_time")
    drawn = [stage.chart.values_at(box_of(point).center)[1] for point in stage.points["fastest"]]
    runs = [run for run in stage.gpu.measured.attention if run.standard_time]
    assert drawn == pytest.approx([float(run.standard_time / run.cudnn_time) for run in runs])
    assert "3.8–6.8×" in texts(stage)
    assert "3.8–6.8×" in texts(staged("flash-tiles", "speed"))


def test_the_last_sweep_counts_every_score_and_gives_plain_attention():
    stage = staged("flash-result", "exact", tokens=11, tile=5)
    assert stage.count.text.startswith("121 ")
    np.testing.assert_allclose(stage.outputs.tiled.values, plain_attention(stage.data.inputs))


def test_measured_footprints_lie_on_the_curves():
    stage = staged("flash-result", "measured_footprint")
    assert len(stage.dots) == 12
    for dot in stage.dots:
        n, size = stage.chart.values_at(box_of(dot).center)
        thin, square = 32 * n * 128 * 2, 32 * n * n * 2
        assert min(abs(size / each - 1) for each in (4 * thin, 4 * thin + 2 * square)) < 0.06
    assert "out of memory" in texts(stage)
