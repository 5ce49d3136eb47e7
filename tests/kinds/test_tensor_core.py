import numpy as np
import pytest

from gpuscenes.parts.paint import box_of
from support.scenes import staged, texts


def faces(shapes):
    return sum(len(shape.points) for shape in shapes) // 16


@pytest.mark.parametrize(("gpu", "rate"), [("h100-sxm", 512), ("rtx-4090", 64)])
def test_the_core_lays_its_published_multiply_adds_in_a_cycle(gpu, rate):
    assert f"{rate} bricks a cycle" in texts(staged("tensor-core", "on_tensor", gpu))


@pytest.mark.parametrize(("gpu", "size", "cycles"), [("h100-sxm", 16, [128, 8]), ("a100-sxm", 24, [864, 54])])
def test_both_sides_of_the_race_build_the_whole_cube(gpu, size, cycles):
    builders = staged("tensor-core", "race", gpu, size=size).builders
    assert [builder.clock.text for builder in builders] == [f"cycle {count}" for count in cycles]
    for builder in builders:
        assert (faces(builder.cube.tops), faces(builder.cube.sides)) == (size**2, 2 * size**2)


def test_on_one_clock_the_lanes_have_laid_a_sixteenth_when_the_tensor_core_is_done():
    lanes, tensor = staged("tensor-core", "on_tensor").builders
    assert lanes.clock.text == tensor.clock.text == "cycle 8"
    # Two rows of 16 cells, 8 bricks high.
    assert (faces(lanes.cube.tops), faces(lanes.cube.sides[:1]), faces(tensor.cube.tops)) == (32, 16 * 8, 256)


def test_one_cycle_lays_a_layer_on_the_lanes_and_a_block_on_the_tensor_core():
    builders = staged("tensor-core", "on_tensor").builders
    for builder, (rows, columns, high) in zip(builders, [(2, 16, 1), (8, 8, 8)], strict=True):
        builder.build(1).update(1)
        assert faces(builder.cube.tops) == rows * columns
        assert [faces([side]) for side in builder.cube.sides] == [columns * high, rows * high]


@pytest.mark.parametrize(("gpu", "lead"), [("h100-sxm", "14.8×"), ("a100-sxm", "16×")])
def test_the_lead_is_the_ratio_of_the_published_peaks(gpu, lead):
    assert lead in texts(staged("tensor-core", "lead", gpu))


def test_the_bars_are_in_proportion_to_the_published_peaks():
    widths = np.array([box_of(bar.fill).width for bar in staged("tensor-core", "peaks").chart.bars.bars])
    assert widths / widths[0] * 66.9 == pytest.approx([66.9, 494.7, 989.4, 1978.9], rel=0.002)


def test_two_formats_alone_differ_by_their_published_bits():
    stage = staged("tensor-core", "formats", precision="fp8", every_format=False)
    assert list(stage.table.rows) == ["FP32", "FP8"] and "24 bits rounded off" in texts(stage)
