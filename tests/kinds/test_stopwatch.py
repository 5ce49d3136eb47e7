"""The stopwatch's ruler covers what each way of timing really times."""

import pytest

from gpuscenes.parts.paint import box_of
from support.hardware import model
from support.scenes import filled_with, staged


def ruler_over_kernel(stage):
    (kernel,) = filled_with(stage.tracks.spans, stage.theme.lanes)
    return box_of(stage.tracks.ruler).width / box_of(kernel).width


@pytest.mark.parametrize(("step", "reading"), [("run_on", "unsynchronized"), ("synchronize", "synchronized")])
def test_the_ruler_and_the_kernel_are_as_long_as_they_were_measured(step, reading):
    timers = model().gpu.measured.add_timers
    expected = float(getattr(timers, reading) / timers.time)
    assert ruler_over_kernel(staged("stopwatch", step)) == pytest.approx(expected, rel=0.01)


def test_a_card_that_was_not_timed_shows_the_models_times():
    # 10 µs to launch, against 1.2 GB at 2,039 GB/s.
    stage = staged("stopwatch", "run_on", "a100-sxm")
    assert ruler_over_kernel(stage) == pytest.approx(10e-6 / (1.2e9 / 2039e9), rel=0.01)
