import numpy as np
import pytest

from gpuscenes.parts.paint import box_of
from support.attention import plain_attention
from support.scenes import shown, staged, texts


@pytest.mark.parametrize(
    ("step", "gpu", "readings", "ratio", "note"),
    [
        ("flash_bytes", "h100-sxm", ["17.6 GB", "0.30 GB"], 58.1, "8,192 tokens · measured"),
        ("race_time", "h100-sxm", ["27.9 ms", "12.2 ms"], 2.29, "16,384 tokens · measured"),
        ("flash_bytes", "a100-sxm", ["17.4 GB", "0.27 GB"], 65, "8,192 tokens · the least possible"),
    ],
)
def test_the_meters_end_on_each_lengths_own_figures(step, gpu, readings, ratio, note):
    stage = staged("flash-result", step, gpu)
    runners = (stage.race if step == "race_time" else stage.meters).runners
    assert [runner.reading.text for runner in runners] == readings
    assert box_of(runners[0].bar).width / box_of(runners[1].bar).width == pytest.approx(ratio, rel=0.002)
    assert any(text.startswith(note) for text in texts(stage))


def test_the_verdict_is_flashattention_2s_gain_at_the_fair_length():
    assert {"2.3×", "70.0 GB moved", "5.8 GB moved"} <= set(texts(staged("flash-result", "verdict")))


@pytest.mark.parametrize(("step", "saving", "reads"), [("traffic", 2, 64), ("smaller_tiles", 1, 128)])
def test_tiles_of_128_halve_the_traffic_and_tiles_of_64_save_nothing(step, saving, reads):
    stage = staged("flash-result", step)
    areas = stage.rereads
    strips = areas.strips if step == "traffic" else areas.halved[0]
    standard, tiled = box_of(areas.needed[0], areas.squares), box_of(areas.needed[1], strips)
    assert standard.width / tiled.width == pytest.approx(saving, rel=0.01)
    assert box_of(areas.squares[0]).width == pytest.approx(standard.height)
    assert strips.colors[:, 3].sum() == 2 * (reads - 1)
    assert any(f"asked for {reads} times" in text for text in texts(stage))


@pytest.mark.parametrize(("gpu", "peak"), [("h100-sxm", 989.4), ("a100-sxm", 312)])
def test_the_tiled_job_ends_on_the_flat_roof(gpu, peak):
    roof = staged("flash-result", "least_time", gpu).roof
    assert roof.chart.values_at(box_of(roof.job).center) == pytest.approx((8192 / 2, peak), rel=0.002)


def test_the_measured_gain_is_shown_for_every_length_and_given_as_a_range():
    stage = staged("flash-result", "measured_time")
    widths = np.array([box_of(bar.fill).width for bar in stage.gains.bars])
    runs = [run for run in stage.gpu.measured.attention if run.standard_time]
    gains = np.array([float(run.standard_time / run.cudnn_time) for run in runs])
    np.testing.assert_allclose(widths / widths[0], gains / gains[0])
    assert "3.8–6.8×" in texts(stage)


def test_both_ways_give_plain_attention():
    stage = staged("flash-result", "exact", tokens=11, tile=5)
    assert len(shown(stage, stage.outputs.results)) == 2
    for result in stage.outputs.results:
        np.testing.assert_allclose(result.values, plain_attention(stage.data.inputs))


def test_measured_footprints_lie_on_the_curves():
    stage = staged("flash-result", "measured_footprint")
    assert len(stage.growth.dots) == 11
    for dot in stage.growth.dots:
        n, size = stage.growth.chart.values_at(box_of(dot).center)
        thin, square = 32 * n * 128 * 2, 32 * n * n * 2
        assert min(abs(size * 2**30 / each - 1) for each in (4 * thin, 4 * thin + 2 * square)) < 0.06
    assert "out of memory" in texts(stage)
