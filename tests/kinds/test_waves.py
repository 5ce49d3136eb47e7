"""Occupancy and waves, held to sums worked out here."""

import numpy as np
import pytest

from gpumodel.errors import ModelError
from gpuscenes.chapter.registry import scene_kind
from gpuscenes.geometry import to_pixels
from gpuscenes.parts.paint import box_of
from support.hardware import model
from support.scenes import filled_with, staged, texts


def area(shape):
    """Of an outline made of upright rectangles."""
    return np.ptp(to_pixels(shape.points).reshape(-1, 16, 2), axis=1).prod(axis=1).sum()


@pytest.mark.parametrize(("registers", "blocks"), [(64, 4), (32, 8)])
def test_an_sm_fills_as_far_as_its_registers_allow(registers, blocks):
    stage = staged("waves", "fill", registers=registers)
    assert stage._director.read_hero() == str(blocks)
    taken = box_of(stage.room.bars[0]).width / box_of(stage.room.gauges[0][0]).width
    assert taken == pytest.approx(8 * blocks / 64, abs=0.01)


def test_the_counters_follow_the_blocks_as_they_leave_and_land():
    dealing = staged("waves", "line_up", length=256 * 150).dealing
    for time in (-0.8, -0.3, -0.1, 0):
        dealing.show(time)
        queued, landed = (len(shape.points) // 16 for shape in (dealing.queue, dealing.seated))
        assert (dealing.caption.text, dealing.busy) == (f"{queued} blocks waiting", landed)
        assert 18 <= queued < 150 and (landed > 0) == (time > -0.5)


@pytest.mark.parametrize(("gpu", "sms"), [("h100-sxm", 132), ("a100-sxm", 108)])
def test_the_tail_idles_the_sms_that_get_no_block(gpu, sms):
    stage = staged("waves", "cost", gpu, length=256 * 150)
    assert len(filled_with(stage.chip.sms, stage.theme.tint(stage.theme.waste, 0.4))) == 2 * sms - 150
    worked, idled = area(stage.dealing.worked), area(stage.dealing.idled)
    assert worked / (worked + idled) == pytest.approx(150 / (2 * sms))
    assert f"{150 / (2 * sms):.0%}" in texts(stage)


def test_finer_blocks_are_counted_in_their_own_waves():
    assert "1,060 ÷ (9 × 132)" in texts(staged("waves", "finer", length=256 * 265))


def test_measured_times_lie_on_the_staircase():
    stairs = staged("waves", "measured").stairs
    points = [stairs.axes.values_at(box_of(dot).center) for dot in stairs.dots]
    assert {132, 133} <= {round(blocks) for blocks, _ in points}
    for blocks, time in points:
        assert time == pytest.approx(-(-round(blocks) // 132), rel=0.01)


@pytest.mark.parametrize("parameters", [{"threads": 1024, "registers": 255}, {"length": 4000000}])
def test_what_cannot_be_drawn_is_refused(parameters):
    declared = scene_kind("waves")
    with pytest.raises(ModelError):
        declared.data(model(), declared.parameters(**parameters))._refuse_undrawable()


@pytest.mark.parametrize(("registers", "warps"), [(64, 32), (128, 16)])
def test_occupancy_seats_a_warp_in_each_slot_that_it_counts(registers, warps):
    stage = staged("waves", "occupancy", registers=registers)
    slots = [leaf for leaf in filled_with(stage.picture(), stage.theme.control) if box_of(leaf).top > 450]
    assert len(slots) == warps and f"{warps / 64:.0%}" in texts(stage)
