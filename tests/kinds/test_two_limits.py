import pytest

from gpuscenes.parts.paint import box_of
from support.scenes import staged, texts


def share_of_time(bars):
    built, doubled = (box_of(bar.fill).width for bar in bars.bars)
    return doubled / built


@pytest.mark.parametrize(("gpu", "time"), [("h100-sxm", "3.58 ms"), ("a100-sxm", "5.89 ms")])
def test_bandwidth_halves_the_add(gpu, time):
    stage = staged("two-limits", "add_wider_pipe", gpu)
    assert share_of_time(stage.race["wider_pipe"]) == pytest.approx(0.5)
    assert {time, "memory-bound"} <= set(texts(stage))


@pytest.mark.parametrize(("repeats", "share", "limit"), [(500, 0.5, "compute"), (20, 1, "memory")])
def test_more_lanes_help_only_a_kernel_that_keeps_them_busy(repeats, share, limit):
    stage = staged("two-limits", "heavy_more_lanes", repeats=repeats)
    assert share_of_time(stage.race["more_lanes"]) == pytest.approx(share)
    assert f"{limit}-bound" in texts(stage)


def test_one_lane_counts_its_bytes_and_its_work():
    assert {"12 bytes", "1 addition"} <= set(texts(staged("two-limits", "one_add")))
    value = 1.0
    for _ in range(30):
        value = value * 0.998 + 0.02
    assert {"8 bytes", "30 multiply-adds", f"{value:.2f}"} <= set(
        texts(staged("two-limits", "one_loop", repeats=30))
    )


def test_a_wider_pipe_carries_no_more_than_the_busy_lanes_take():
    (wall, stream), (wide, same) = (
        [box_of(part).height for part in staged("two-limits", step).feed.pipe[:2]]
        for step in ("backed_up", "heavy_wider_pipe")
    )
    assert stream / wall == pytest.approx((8 / 3.352) / (1000 / 66.9), rel=0.04)
    assert (wide, same) == pytest.approx((2 * wall, stream), rel=0.02)
