import re

import numpy as np
import pytest

from support.scenes import shown, staged, texts


def test_each_lane_shows_the_answer_to_its_own_question():
    stage = staged("fp32-lanes", "partition")
    sums = stage.sums
    assert len(shown(stage, sums.answers)) == 6
    for question, answer in zip(sums.questions, sums.answers, strict=True):
        a, b, c = map(float, re.findall(r"[\d.]+", question.text))
        assert float(answer.text) == a * b + c
    assert "32" in texts(stage)


@pytest.mark.parametrize(("gpu", "lanes", "peak"), [("h100-sxm", 16896, 66.9), ("a100-sxm", 6912, 19.5)])
def test_the_printed_factors_multiply_to_the_published_peak(gpu, lanes, peak):
    stage = staged("fp32-lanes", "peak", gpu)
    [working] = [text for text in texts(stage) if "GHz" in text]
    factors = [float(number) for number in re.findall(r"[\d.]+", working.replace(",", ""))]
    assert np.prod(factors) / 1000 == pytest.approx(peak, rel=0.002)
    assert str(peak) in texts(stage)
    assert stage.journey.every_lane.count == lanes


def test_the_rate_falls_to_one_sms_share_of_the_peak():
    rate, unit = staged("fp32-lanes", "idle")._director.read_hero().split()
    assert (float(rate), unit) == (pytest.approx(66.9 / 132, rel=0.002), "TFLOP/s")
