"""The host, PCIe and NVLink chapters draw the model's links."""

import pytest

from gpumodel.simulators.topology import Device
from gpuscenes.parts.paint import box_of
from support.scenes import shown, staged, texts


def strokes(bundles):
    """Straight lines, counted from their curves."""
    return sum(len(bundle.points) // 4 for bundle in bundles)


def width(thing):
    return box_of(thing).width


def height(thing):
    return box_of(thing).height


@pytest.mark.parametrize(
    ("gpu", "settings", "gpus", "hubs", "lines"),
    [
        ("h100-sxm", None, 8, 4, 8 * 18),
        ("a100-sxm", {"server.gpus": "4"}, 4, 6, 4 * 12),
        ("h100-pcie", None, 8, 1, 8 * 16 + 4 * 12),
        ("rtx-4090", None, 4, 1, 4 * 16),
    ],
)
def test_a_server_shows_every_gpu_and_link(gpu, settings, gpus, hubs, lines):
    stage = staged("nvlink", "hubs", gpu, settings)
    board = stage.board
    assert len(shown(stage, board.icons.values())) == gpus
    assert len(shown(stage, board.chips.values())) == hubs
    assert strokes(shown(stage, board.bundles.values())) == lines
    assert ("switch" in texts(stage)) == (hubs > 1)


def test_a_copy_between_two_gpus_uses_all_their_links():
    stage = staged("nvlink", "any_pair")
    _, ways = stage.board.along(stage.data.across_server.paths)
    first, last = (stage.board.places[Device("gpu", number)] for number in (0, 7))
    assert sum(way[0][1] == first.bottom and first.left < way[0][0] < first.right for way in ways) == 18
    assert sum(way[1][1] == last.top and last.left < way[1][0] < last.right for way in ways) == 18
    assert "450" in texts(stage)


@pytest.mark.parametrize(
    ("gpu", "links", "ratio"), [("h100-sxm", 18, 450 / 63.02), ("a100-sxm", 12, 300 / 31.51)]
)
def test_the_race_is_won_by_the_ratio_of_bandwidths(gpu, links, ratio):
    stage = staged("nvlink", "race", gpu)
    assert strokes(shown(stage, stage.nvlinks)) == links
    assert width(stage.slow_clock.bar) / width(stage.fast_clock.bar) == pytest.approx(ratio, rel=0.001)


def test_a_card_without_nvlink_is_left_with_none():
    stage = staged("nvlink", "no_links", "rtx-4090")
    assert not shown(stage, stage.nvlinks)
    assert "31.7 ms" in texts(stage)


def test_a_cluster_shows_its_servers_and_cables():
    stage = staged("nvlink", "cluster", servers=3)
    assert sum(len(shown(stage, board.icons.values())) for board in stage.racks.boards) == 24
    assert strokes(shown(stage, stage.racks.cables)) == 24


def test_the_host_s_links_are_in_proportion():
    bands = staged("host", "bridge").bands
    rates = [3352.3 * height(bands[kind]) / height(bands["memory"]) for kind in ("ram", "pcie")]
    assert rates == pytest.approx([281.6, 63.02], rel=0.001)


@pytest.mark.parametrize(("gpu", "pcie", "memory"), [("h100-sxm", 63.02, 3352.3), ("rtx-4090", 31.51, 1008)])
def test_the_timeline_s_phases_are_bytes_over_bandwidth(gpu, pcie, memory):
    stage = staged("host", "cpu_alone", gpu, length=500_000_000)
    seconds_per_pixel = 6 / 281.6 / width(stage.cpu_line.phases[0])
    times = [width(phase) * seconds_per_pixel for phase in stage.gpu_line.phases]
    assert times == pytest.approx([4 / pcie, 10e-6, 6 / memory, 2 / pcie], rel=0.001)


@pytest.mark.parametrize(("lanes", "rate"), [(16, "63"), (4, "15.8")])
def test_pcie_draws_each_lane(lanes, rate):
    stage = staged("pcie", "widen", settings={"gpu.pcie.lanes": str(lanes)})
    assert len(shown(stage, stage.lanes)) == lanes
    assert rate in texts(stage)


@pytest.mark.parametrize(("gpu", "ratio", "slices"), [("h100-sxm", 53.2, 54), ("rtx-4090", 31.99, 32)])
def test_pcie_links_pile_up_to_the_memory_s_width(gpu, ratio, slices):
    stage = staged("pcie", "beside_memory", gpu)
    assert height(stage.wide) / height(stage.narrow) == pytest.approx(ratio, rel=0.001)
    assert strokes([stage.pile]) == 4 * slices
