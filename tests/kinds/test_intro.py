import numpy as np
import pytest

from gpumodel.simulators.shading import light_from, sunlight, trace
from gpuscenes.kinds.framing.intro.data import LAST_LIGHT
from gpuscenes.parts.paint import box_of
from gpuscenes.theme import rgb
from support.scenes import staged, texts


def test_the_pixel_sum_on_screen_is_the_renderers():
    stage = staged("intro", "pixel_sum", columns=96)
    assert stage.spheres.screen.count == 96 * 42
    rows = [[float(cell[1].text.replace("−", "-")) for cell in row] for row in stage.spheres.table.rows]
    assert all(a * b + before == pytest.approx(after, abs=0.0051) for a, b, before, after in rows)
    lit = sunlight(trace(96, 42)[0], light_from(LAST_LIGHT))[stage.data.marked]
    assert rows[-1][3] == pytest.approx(lit, abs=0.02)


def test_bars_are_the_products_of_the_numbers_shown():
    stage = staged(
        "intro", "scores", columns=96, prompt="Once upon a", words=("time", "hill", "star", "cake")
    )
    text, weights = (
        np.array([[float(number.text) for number in row] for row in cells.numbers])
        for cells in (stage.words.summary, stage.words.weights)
    )
    scores, heights = text[:, 0] @ weights, np.array([box_of(bar).height for bar in stage.words.bars])
    np.testing.assert_allclose(heights / heights.max(), scores / scores.max(), atol=1e-6)
    assert stage.words.answer.text == stage.words.names[heights.argmax()].text == "time"


def test_every_lane_of_the_card_ends_lit():
    stage = staged("intro", "all_lit", gpu="a100-sxm", columns=96)
    assert (stage.chip.package.lanes.colors[:, 1] >= rgb(stage.theme.lanes)[1] - 1e-6).sum() == 6912
    assert {"6,912 × 1.41 billion", "9.75", "trillion"} <= set(
        texts(staged("intro", "rate", gpu="a100-sxm", columns=96))
    )
    assert {"108 groups × 64", "6,912"} <= set(
        texts(staged("intro", "whole_die", gpu="a100-sxm", columns=96))
    )
