import pytest

from gpuscenes.parts.paint import box_of
from support.scenes import shown, staged, texts


@pytest.mark.parametrize(("lanes", "rate"), [(16, "63"), (4, "15.8")])
def test_each_lane_is_drawn(lanes, rate):
    stage = staged("pcie", "widen", settings={"gpu.pcie.lanes": str(lanes)})
    assert len(shown(stage, stage.link.lanes)) == lanes
    assert rate in texts(stage)


@pytest.mark.parametrize(("gpu", "ratio", "slices"), [("h100-sxm", 53.2, 54), ("rtx-4090", 31.99, 32)])
def test_links_pile_up_to_the_memory_s_width(gpu, ratio, slices):
    widths = staged("pcie", "beside_memory", gpu).widths
    assert box_of(widths.wide).height / box_of(widths.narrow).height == pytest.approx(ratio, rel=0.001)
    assert len(widths.pile.points) == 16 * slices


def test_one_wire_of_a_pair_is_high_wherever_the_other_is_low():
    first, second = staged("pcie", "wire_pair").close.signals
    assert first.points[:, 1] + second.points[:, 1] == pytest.approx(2 * first.get_center()[1])
