import pytest

from gpumodel.simulators.topology import Device
from gpuscenes.parts.paint import box_of
from support.scenes import shown, staged, texts


def strokes(bundles):
    """Straight lines, counted from their curves."""
    return sum(len(bundle.points) // 4 for bundle in bundles)


def width(thing):
    return box_of(thing).width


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
    board = stage.servers.board
    assert len(shown(stage, board.icons.values())) == gpus
    assert len(shown(stage, board.chips.values())) == hubs
    assert strokes(shown(stage, board.bundles.values())) == lines
    assert ("switch" in texts(stage)) == (hubs > 1)


def test_a_copy_between_two_gpus_uses_all_their_links():
    stage = staged("nvlink", "any_pair")
    _, ways = stage.servers.board.along(stage.data.across_server.paths)
    first, last = (stage.servers.board.places[Device("gpu", number)] for number in (0, 7))
    assert sum(way[0][1] == first.bottom and first.left < way[0][0] < first.right for way in ways) == 18
    assert sum(way[1][1] == last.top and last.left < way[1][0] < last.right for way in ways) == 18
    assert "450" in texts(stage)


@pytest.mark.parametrize(
    ("gpu", "links", "ratio"), [("h100-sxm", 18, 450 / 63.02), ("a100-sxm", 12, 300 / 31.51)]
)
def test_the_race_is_won_by_the_ratio_of_bandwidths(gpu, links, ratio):
    stage = staged("nvlink", "race", gpu)
    assert strokes(shown(stage, stage.routes.nvlinks)) == links
    slow, fast = stage.routes.clocks.bars
    assert width(slow.fill) / width(fast.fill) == pytest.approx(ratio, rel=0.001)


def test_a_card_without_nvlink_is_left_with_none():
    stage = staged("nvlink", "no_links", "rtx-4090")
    assert not shown(stage, stage.routes.nvlinks)
    assert "32 ms" in texts(stage)


def test_a_cluster_shows_its_servers_and_cables():
    stage = staged("nvlink", "cluster", servers=3)
    assert sum(len(shown(stage, board.icons.values())) for board in stage.servers.racks.boards) == 24
    assert strokes(shown(stage, stage.servers.racks.cables)) == 24


def test_cutting_every_layer_in_two_leaves_half_of_its_needs_crossing():
    stage = staged("nvlink", "exchange")
    network = stage.network
    assert strokes([network.crossing]) == strokes([network.own]) == 3 * 6 * 6 // 2
    sides = network.crossing.points.reshape(-1, 4, 3)[:, [0, -1], 0]
    assert (sides.prod(axis=1) < 0).all()
