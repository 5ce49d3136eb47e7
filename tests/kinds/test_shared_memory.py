import numpy as np
import pytest

from gpuscenes.parts.paint import box_of
from support.scenes import staged, texts


def test_the_roads_are_as_long_as_the_waits():
    far, near = staged("shared-memory", "waits").errands
    assert box_of(far.road).width / box_of(near.road).width == pytest.approx(685 / 23)
    assert (far.count.text, near.count.text) == ("1 fetched", "29 fetched")


@pytest.mark.parametrize(("gpu", "share"), [("h100-sxm", 228 / 256), ("rtx-4090", 100 / 128)])
def test_the_boundary_stops_at_the_largest_share(gpu, share):
    sram = staged("shared-memory", "split", gpu).sram
    cells = box_of(sram.cells)
    assert (box_of(sram.boundary).center[0] - cells.left) / cells.width == pytest.approx(share)


@pytest.mark.parametrize(("size", "tile", "sides"), [(8, 4, [1, 2, 4, 8]), (6, 2, [1, 2, 3, 6])])
def test_tiles_divide_the_trips_by_their_side(size, tile, sides):
    assert f"{2 * size**3:,}" in texts(staged("shared-memory", "all_cells", size=size, tile=tile))
    stage = staged("shared-memory", "saving", size=size, tile=tile)
    assert stage.bench.fetches == 2 * size**3 // tile
    np.testing.assert_array_equal(stage.data.tiled[-1].answer, np.matmul(*stage.data.inputs))
    widths = np.array([box_of(bar.fill).width for bar in stage.savings.bars.bars])
    assert widths[0] / widths == pytest.approx(sides)


@pytest.mark.parametrize(
    ("gpu", "settings", "measured"),
    [("h100-sxm", None, True), ("a100-sxm", None, False), ("h100-sxm", {"gpu.latency.memory": "900"}, False)],
)
def test_only_measured_waits_are_called_measured(gpu, settings, measured):
    words = texts(staged("shared-memory", "waits", gpu, settings))
    assert any("measured" in text for text in words) == measured
