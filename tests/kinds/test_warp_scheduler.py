import numpy as np
import pytest

from gpumodel.simulators.warp_issue import issue_warps
from gpuscenes.parts.paint import box_of
from support.scenes import filled_with, staged, texts, theme


@pytest.mark.parametrize(
    ("step", "parameters", "share"),
    [("alone", {}, 2 / 8), ("crowd", {}, 1), ("second", {"burst": 1, "wait": 9}, 2 / 10)],
)
def test_the_cycles_used_are_warps_times_burst_over_the_period(step, parameters, share):
    stage = staged("warp-scheduler", step, **parameters)
    timeline = stage.issuing.timeline
    used = len(filled_with(timeline.bars, theme().lanes))
    assert used / timeline.length == share
    assert len(filled_with(timeline.bars, theme().control)) == used
    assert f"{share:.0%}" in texts(stage)


@pytest.mark.parametrize(("burst", "wait", "load"), [(2, 6, 1), (3, 4, 1), (4, 5, 2)])
def test_the_trip_runs_from_the_load_to_the_first_use_of_its_number(burst, wait, load):
    stage = staged("warp-scheduler", "stall", burst=burst, wait=wait)
    timeline, trip = stage.issuing.timeline, box_of(stage.issuing.route[0])
    middles = [timeline.place(1, cycle, cycle + 1).center[0] for cycle in (load, burst + wait)]
    assert [trip.left, trip.right] == pytest.approx(middles, abs=1)
    assert (texts(stage).count("load"), texts(stage).count("other")) == (1, burst - 1 - load)


def test_the_real_wait_leaves_the_lanes_as_idle_as_the_simulator_does():
    stage = staged("warp-scheduler", "real_wait", burst=3)
    simulated = issue_warps(warps=16, burst=3, latency=686, cycles=688).utilisation
    first, second = np.split(stage.real.work.points[:, 0], 2)
    assert np.ptp(first) / (second.min() - first.min()) == pytest.approx(simulated)
    assert float(stage.data.real_share) == pytest.approx(simulated)
    assert "a wait of 685 cycles" in texts(stage)


@pytest.mark.parametrize(("wait", "needed"), [(685, 46), (300, 20)])
def test_enough_work_is_the_least_that_keeps_the_simulator_busy(wait, needed):
    stage = staged("warp-scheduler", "more_work", settings={"gpu.latency.memory": str(wait)})
    assert stage.real.burst == needed == int(stage.data.enough_work)
    for burst in (needed - 1, needed):
        trace = issue_warps(warps=16, burst=burst, latency=wait + 1, cycles=wait + burst)
        assert (trace.utilisation == 1) == (burst == needed)
