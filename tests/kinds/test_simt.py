"""A warp at a branch, read back from what is drawn."""

import numpy as np
import pytest

from gpuscenes.kinds.threads.simt.table import ZERO_LINE
from gpuscenes.parts.paint import box_of
from support.scenes import filled_with, staged, theme


def lit(warp):
    bright = filled_with(warp.cells, theme().lanes)
    return [cell in bright for cell in warp.cells]


def bar_values(bars):
    """Signed heights in pixels."""
    return np.array([2 * (ZERO_LINE - box_of(bar).center[1]) for bar in bars.bars])


@pytest.mark.parametrize("positive", [19, 5])
def test_only_the_positive_threads_run_the_first_path_and_only_their_values_change(positive):
    tested = staged("simt", "test", positive=positive)
    before, table = bar_values(tested.table.values), staged("simt", "first_path", positive=positive).table
    assert lit(table.rows[2]) == list(before > 0)
    assert sum(before > 0) == positive == int(tested._director.read_hero())
    assert list(bar_values(table.values) > before + 1) == list(before > 0)
    assert [bit.text == "1" for bit in table.bits] == list(before[:8] > 0)


def test_sorting_halves_the_drawn_time_and_keeps_the_values():
    mixed, grouped = staged("simt", "two_warps").unsorted, staged("simt", "agree").grouped
    assert sorted(bar_values(mixed.values)) == pytest.approx(sorted(bar_values(grouped.values)))
    for split, agreeing in zip(mixed.paths, grouped.paths, strict=True):
        assert box_of(split).height / box_of(agreeing).height == pytest.approx(2, rel=0.03)
        assert lit(split.slabs[0]) == [not on for on in lit(split.slabs[1])]
        assert all(lit(agreeing.slabs[0]))


def test_measured_lines_stand_at_the_measured_times():
    race = staged("simt", "measured").race
    depths = np.array([box_of(mark[0]).center[1] for mark in race.marks]) - race.warps[0].box.top
    assert depths / depths[0] == pytest.approx(np.array([0.23581, 0.4657, 0.92589, 1.8452]) / 0.23581)
    assert [sum(lit(warp.slabs[-1])) for warp in race.warps] == [32, 16, 8, 4]


def test_the_select_gives_the_tiny_branchs_answers_with_no_lane_masked():
    table = staged("simt", "select").select_table
    x = np.array(table.run.x)
    assert table.values.values == list(np.where(x > 0, x * 2, x / 2))
    assert not any("masked" in row.states for row in table.rows)
