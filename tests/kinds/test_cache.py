import numpy as np
import pytest

from gpuscenes.parts.paint import box_of
from support.scenes import shown, staged, texts


@pytest.mark.parametrize(("lines", "kept"), [(4, "ABDE"), (3, "ABD")])
def test_the_cache_hits_only_while_the_loop_fits(lines, kept):
    stage = staged("cache", "evictions", lines=lines)
    reads = stage.reads
    widths = np.array([box_of(bar).width + 3 for bar in reads.tape.bars])  # With the seam between two.
    assert 685 * widths / widths[0] == pytest.approx([685] * lines + [284] * lines + [685] * 3)
    assert sorted(line[1].text for line in shown(stage, reads.held.values())) == list(kept)
    assert reads.evicted[0][1].text == "C"


@pytest.mark.parametrize(("gpu", "megabytes", "cycles"), [("h100-sxm", 50, 685), ("a100-sxm", 40, 600)])
def test_the_last_stair_starts_where_l2_ends(gpu, megabytes, cycles):
    stage = staged("cache", "staircase", gpu)
    corner = box_of(stage.stairs.treads[-1]).at(0, 0)
    assert stage.stairs.chart.values_at(corner) == pytest.approx((megabytes * 2**20, cycles))


def test_the_far_half_is_named_with_its_measured_wait():
    # The mean of 523.6 and 540.5 cycles.
    assert {"near: 284 cycles", "far: 532 cycles"} <= set(texts(staged("cache", "halves")))
