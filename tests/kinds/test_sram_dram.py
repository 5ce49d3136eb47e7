import numpy as np
import pytest

from gpumodel.errors import ModelError
from gpuscenes.chapter.registry import scene_kind
from gpuscenes.geometry import to_pixels
from support.hardware import model
from support.scenes import shown, staged


def plotted(stage, curve):
    return np.array([stage.dynamic.chart.values_at(point) for point in to_pixels(curve.points[3::4])])


def test_the_latch_has_six_transistors_and_a_write_flips_it():
    stage = staged("sram-dram", "access")
    assert len(shown(stage, stage.static.latch.transistors)) == stage.static.counted == 6
    assert [bit.digit.text for bit in stage.static.bits] == ["0", "1"]


@pytest.mark.parametrize(
    ("settings", "retention", "threshold"),
    [(None, 100, 0.5), ({"cell.dram.retention": "60 ms", "cell.dram.threshold": "70%"}, 60, 0.7)],
)
def test_the_curve_meets_the_threshold_at_the_retention_time(settings, retention, threshold):
    stage = staged("sram-dram", "leak", settings=settings)
    times, charges = plotted(stage, stage.dynamic.decay).T
    assert np.interp(retention, times, charges) == pytest.approx(threshold, abs=0.002)
    assert stage.dynamic.bit.digit.text == "0"


def test_the_sawtooth_jumps_at_each_refresh():
    stage = staged("sram-dram", "refresh", settings={"gpu.memory.refresh": "50 ms"})
    times, charges = plotted(stage, stage.dynamic.sawtooth).T
    assert times[1:][np.diff(charges) > 0] == pytest.approx([50, 100, 150])
    assert charges.min() == pytest.approx(0.5**0.5, abs=0.002)
    assert stage.dynamic.bit.digit.text == "1"


@pytest.mark.parametrize(("across", "area", "bits"), [(4, 0.002, [16, 192]), (3, 0.004, [9, 54])])
def test_equal_patches_hold_cells_in_proportion(across, area, bits):
    stage = staged("sram-dram", "area", settings={"cell.dram.area": f"{area} µm²"}, cells_across=across)
    assert [patch.cells.count for patch in stage.density.patches] == bits
    assert [int(count.text.split()[0]) for count in stage.density.counts] == bits


def test_main_memory_as_sram_is_counted_in_dies():
    # 80 × 2³³ bits of 0.024 µm² are 16,493 mm², or 20.3 dies of 814 mm².
    stage = staged("sram-dram", "all_sram")
    assert len(shown(stage, stage.foundry.dies)) == 21


@pytest.mark.parametrize(
    "settings",
    [{"gpu.memory.refresh": "1 ms"}, {"cell.dram.area": "0.0001 µm²"}, {"cell.sram.area": "0.0001 µm²"}],
)
def test_cells_that_cannot_be_drawn_are_refused(settings):
    kind = scene_kind("sram-dram")
    with pytest.raises(ModelError):
        kind.data(model("h100-sxm", settings), kind.parameters(cells_across=3))._refuse_undrawable()
