"""The kinds about DRAM: sram-dram, dram-kinds, why-hbm and hbm."""

import numpy as np
import pytest

from gpumodel.errors import ModelError
from gpumodel.kernels.roofline import matmul
from gpuscenes.chapter.registry import scene_kind
from gpuscenes.geometry import to_pixels
from gpuscenes.parts.paint import box_of
from gpuscenes.theme import rgb
from support.hardware import model
from support.scenes import shown, staged, texts


def plotted(stage):
    return np.array([stage.chart.values_at(point) for point in to_pixels(stage.curve.points[3::4])])


def lit_share(stage):
    return np.isclose(stage.lanes.colors[:, :3], rgb(stage.theme.lanes), atol=0.004).all(axis=1).mean()


def test_the_latch_has_six_transistors_and_a_write_flips_it():
    stage = staged("sram-dram", "access")
    assert len(shown(stage, stage.latch.transistors)) == int(stage.count.number.text) == 6
    assert [bit.digit.text for bit in stage.bits] == ["0", "1"]


@pytest.mark.parametrize(
    ("settings", "retention", "threshold"),
    [(None, 100, 0.5), ({"cell.dram.retention": "60 ms", "cell.dram.threshold": "70%"}, 60, 0.7)],
)
def test_the_curve_meets_the_threshold_at_the_retention_time(settings, retention, threshold):
    stage = staged("sram-dram", "leak", settings=settings)
    times, charges = plotted(stage).T
    assert np.interp(retention, times, charges) == pytest.approx(threshold, abs=0.002)
    assert stage.bit.digit.text == "0"


def test_the_sawtooth_jumps_at_each_refresh():
    stage = staged("sram-dram", "refresh", settings={"gpu.memory.refresh": "50 ms"})
    times, charges = plotted(stage).T
    assert times[1:][np.diff(charges) > 0] == pytest.approx([50, 100, 150])
    assert charges.min() == pytest.approx(0.5**0.5, abs=0.002)
    assert stage.bit.digit.text == "1"


@pytest.mark.parametrize(("across", "area", "bits"), [(4, 0.002, [16, 192]), (3, 0.004, [9, 54])])
def test_equal_patches_hold_cells_in_proportion(across, area, bits):
    stage = staged("sram-dram", "area", settings={"cell.dram.area": f"{area} µm²"}, cells_across=across)
    assert [patch.cells.count for patch in stage.patches] == bits
    assert [int(count.number.text) for count in stage.counts] == bits


def test_main_memory_as_sram_is_counted_in_dies():
    # 80 × 2³³ bits of 0.024 µm² are 16,493 mm², or 20.3 dies of 814 mm².
    stage = staged("sram-dram", "all_sram")
    assert len(shown(stage, stage.dies)) == 21


@pytest.mark.parametrize(
    "settings",
    [{"gpu.memory.refresh": "1 ms"}, {"cell.dram.area": "0.0001 µm²"}, {"cell.sram.area": "0.0001 µm²"}],
)
def test_cells_that_cannot_be_drawn_are_refused(settings):
    kind = scene_kind("sram-dram")
    with pytest.raises(ModelError):
        kind.data(model("h100-sxm", settings), kind.parameters(cells_across=3))._refuse_undrawable()


@pytest.mark.parametrize(
    ("step", "devices", "wires", "total"),
    [("ddr", 8, 512, "282"), ("gddr", 12, 384, "1.01"), ("hbm", 5, 5120, "3.35")],
)
def test_each_board_has_a_line_for_every_eight_wires(step, devices, wires, total):
    stage = staged("dram-kinds", f"{step}_total")
    assert len(shown(stage, stage.board.devices)) == devices
    assert 8 * sum(bundle.count for bundle in shown(stage, stage.board.bundles)) == wires
    assert total in texts(stage)


def test_areas_are_in_proportion_to_bandwidth():
    stage = staged("dram-kinds", "areas", "h200-sxm")
    areas = np.array([box.width * box.height for box in map(box_of, stage.blocks)])
    assert areas / areas[0] * 281.6 == pytest.approx([281.6, 1008, 4800], rel=0.001)


@pytest.mark.parametrize(
    ("gpu", "batch", "step", "supply"),
    [("h100-sxm", 32, "ddr", 0.2816), ("h100-sxm", 16, "hbm", 3.352), ("rtx-4090", 32, "gddr", 1.008)],
)
def test_lanes_and_pipe_match_the_roofline_of_the_layer(gpu, batch, step, supply):
    card = model(gpu).gpu
    demand = card.peak.fp32.to("TFLOP/s") / matmul(card, batch, 16384, 16384, "fp32").intensity.to("FLOP/B")
    stage = staged("why-hbm", step, gpu, batch=batch)
    assert lit_share(stage) == pytest.approx(supply / demand, rel=0.01)
    assert box_of(stage.pipe.wall).height / box_of(stage.outline).height == pytest.approx(
        supply / demand, rel=0.01
    )


def test_spare_bandwidth_feeds_every_lane():
    assert lit_share(staged("why-hbm", "ddr", "a100-sxm", {"dram.ddr5.pin_rate": "48 Gbit/s"})) == 1


def test_a_vector_add_starves_the_lanes_even_on_hbm():
    assert lit_share(staged("why-hbm", "vector_add")) == pytest.approx(3352 / (16896 * 1.98 * 12), rel=0.01)


@pytest.mark.parametrize(("step", "cycles"), [("turns", [14, 15]), ("starved", [119, 120])])
def test_a_lane_works_one_cycle_in_so_many(step, cycles):
    stage = staged("why-hbm", step)
    lit = np.isclose(stage.cycles.cells.colors[:, :3], rgb(stage.theme.lanes), atol=0.004).all(axis=1)
    assert set(np.diff(np.flatnonzero(lit))) == set(cycles)


def test_the_race_ends_with_work_done_in_proportion_to_bandwidth():
    stage = staged("why-hbm", "compare")
    done = [(heat.weights.colors[:, 1] > 0.7).mean() for heat in stage.heats]
    assert done == pytest.approx([281.6 / 3352, 1008 / 3352, 1], abs=0.005)


def test_the_adds_share_of_the_peak_is_the_rooflines():
    # 3,352 GB/s at 12 bytes a FLOP is 0.279 of 66.9 TFLOP/s.
    assert {"0.84%", "0.42%"} <= set(texts(staged("why-hbm", "of_peak")))


def test_hbm_has_more_wires_than_gddr_and_slower_ones():
    assert {"13×", "5,120 against 384"} <= set(texts(staged("dram-kinds", "hbm_count")))
    assert "0.25×" in texts(staged("dram-kinds", "hbm_pace"))


@pytest.mark.parametrize("dies", [8, 12])
def test_every_die_of_a_stack_is_drawn(dies):
    stage = staged("hbm", "wires", settings={"gpu.memory.dies_per_stack": str(dies)})
    heights = {round(box_of(die).top) for die in shown(stage, stage.near.stack.dies)}
    assert len(heights) == dies
    assert f"{dies} DRAM dies" in texts(stage)
    assert (stage.chip_ends.count, stage.stack_ends.count) == (32, 1024)


@pytest.mark.parametrize(("gpu", "stacks", "total"), [("h100-sxm", 5, "3.35"), ("b200", 8, "7.7")])
def test_the_sum_counts_the_stacks_that_are_drawn(gpu, stacks, total):
    stage = staged("hbm", "bandwidth", gpu)
    assert [len(shown(stage, stack.dies)) for stack in stage.package.stacks] == [8] * stacks
    assert {"1,024", f"× {stacks}", total} <= set(texts(stage))


def test_a_card_without_hbm_ends_on_its_own_memory():
    assert {"RTX 4090", "× 12", "chips", "1.01"} <= set(texts(staged("hbm", "own_memory", "rtx-4090")))
    fed = lit_share(staged("hbm", "per_lane", "rtx-4090"))
    assert fed == pytest.approx(1008 / 2.52 / 4 / 16384, rel=0.011)
