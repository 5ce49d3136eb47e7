import pytest

from gpuscenes.diagrams.die import FULL_SIZE, Die
from gpuscenes.diagrams.sm import Sm
from gpuscenes.geometry import Box
from gpuscenes.parts.paint import box_of
from support.hardware import model
from support.scenes import theme

BOXES = [FULL_SIZE, Box(100, 200, 90, 60)]


@pytest.mark.parametrize("box", BOXES)
@pytest.mark.parametrize(
    ("gpu", "settings", "sms", "disabled", "stacks", "lanes"),
    [
        ("h100-sxm", None, 132, 12, 5, 16896),
        ("a100-sxm", None, 108, 20, 5, 6912),
        ("rtx-4090", None, 128, 16, 12, 16384),
        ("h100-sxm", {"gpu.sms": "264", "gpu.die.sms": "290", "gpu.sm.fp32_lanes": "76"}, 264, 26, 5, 20064),
    ],
)
def test_the_die_has_the_published_counts(box, gpu, settings, sms, disabled, stacks, lanes):
    die = Die(box, model(gpu, settings).gpu, theme())
    assert (len(die.sms), len(die.disabled), len(die.stacks)) == (sms, disabled, stacks)
    assert box.holds(box_of(die))
    field = die.lanes()
    assert field.count == lanes
    assert die.sm_boxes[-1].holds(Box(*field.cells[-1]))


@pytest.mark.parametrize("box", BOXES)
@pytest.mark.parametrize(("gpu", "lanes", "warps"), [("h100-sxm", 128, 64), ("a100-sxm", 64, 64)])
def test_the_sm_has_the_published_counts(box, gpu, lanes, warps):
    sm = Sm(box, model(gpu).gpu, theme())
    assert (len(sm.partitions), len(sm.lanes)) == (4, lanes)
    assert sum(partition.warps.count for partition in sm.partitions) == warps
    assert box.holds(box_of(sm))
