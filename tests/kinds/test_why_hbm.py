import numpy as np
import pytest

from gpumodel.kernels.roofline import matmul
from gpuscenes.parts.paint import box_of
from gpuscenes.parts.shapes import rect_curves
from gpuscenes.theme import rgb
from support.hardware import model
from support.scenes import staged, texts


def lit_share(stage):
    return np.isclose(stage.feed.lanes.colors[:, :3], rgb(stage.theme.lanes), atol=0.004).all(axis=1).mean()


@pytest.mark.parametrize(
    ("gpu", "batch", "step", "supply"),
    [("h100-sxm", 32, "ddr", 0.2816), ("h100-sxm", 16, "hbm", 3.352), ("rtx-4090", 32, "gddr", 1.008)],
)
def test_lanes_and_pipe_match_the_roofline_of_the_layer(gpu, batch, step, supply):
    card = model(gpu).gpu
    demand = card.peak.fp32.to("TFLOP/s") / matmul(card, batch, 16384, 16384, "fp32").intensity.to("FLOP/B")
    stage = staged("why-hbm", step, gpu, batch=batch)
    assert lit_share(stage) == pytest.approx(supply / demand, rel=0.01)
    assert box_of(stage.feed.bore).height / box_of(stage.feed.outline).height == pytest.approx(
        supply / demand, rel=0.01
    )


def test_spare_bandwidth_feeds_every_lane():
    assert lit_share(staged("why-hbm", "ddr", "a100-sxm", {"dram.ddr5.pin_rate": "48 Gbit/s"})) == 1


def test_a_vector_add_starves_the_lanes_even_on_hbm():
    assert lit_share(staged("why-hbm", "vector_add")) == pytest.approx(3352 / (16896 * 1.98 * 12), rel=0.01)


@pytest.mark.parametrize(
    ("step", "view", "cycles"), [("turns", "lane_on_ddr", {14, 15}), ("starved", "lane_adding", {119, 120})]
)
def test_a_lane_works_one_cycle_in_so_many(step, view, cycles):
    stage = staged("why-hbm", step)
    lit = np.isclose(getattr(stage, view).cells.colors[:, :3], rgb(stage.theme.lanes), atol=0.004).all(axis=1)
    assert lit.sum() >= 3 and set(np.diff(np.flatnonzero(lit))) <= cycles


def test_the_race_ends_with_work_done_in_proportion_to_bandwidth():
    stage = staged("why-hbm", "compare")
    done = [(layer.colors[:, 1] > 0.7).mean() for layer in stage.race.layers]
    assert done == pytest.approx([281.6 / 3352, 1008 / 3352, 1], abs=0.005)


def test_the_adds_share_of_the_peak_is_the_rooflines():
    # 3,352 GB/s at 12 bytes a FLOP is 0.279 of 66.9 TFLOP/s.
    assert {"1 ÷ 119.8 ÷ 2", "0.42%"} <= set(texts(staged("why-hbm", "of_peak")))


def test_a_card_without_hbm_can_add_on_its_own_memory():
    # 1,008 GB/s at 12 bytes a FLOP is 0.084 of 82.6 TFLOP/s.
    assert "0.1%" in texts(staged("why-hbm", "of_peak", "rtx-4090", add_on="own"))


def test_the_add_moves_twelve_bytes_and_lacks_all_but_one_of_120_pipes():
    assert {"12", "bytes for one add"} <= set(texts(staged("why-hbm", "one_add")))
    missing = staged("why-hbm", "vector_add").feed.missing
    assert len(missing.points) / len(rect_curves(box_of(missing), 0)) == pytest.approx(119, abs=1)


def test_a_nearly_idle_chip_is_not_called_wholly_idle():
    # 99.8% of an RTX 4090's lanes wait.
    assert "99%" in texts(staged("why-hbm", "waiting", "rtx-4090", add_on="own"))


def test_lanes_are_fed_a_warp_at_a_time():
    warps = (staged("why-hbm", "ddr").feed.lanes.colors[:, 1] > 0.7).reshape(-1, 32)
    assert warps.any(axis=1).sum() - warps.all(axis=1).sum() <= 1 < warps.all(axis=1).sum()
