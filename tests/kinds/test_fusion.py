import pytest

from gpuscenes.parts.label import Label
from gpuscenes.parts.paint import box_of
from support.scenes import shown, staged, texts


@pytest.mark.parametrize(("length", "separate", "fused"), [(2**28, "6.44", "2.15"), (10**6, "24", "8")])
def test_fusion_counts_six_trips_against_two(length, separate, fused):
    before, after = (staged("fusion", step, length=length) for step in ("third_kernel", "fused_run"))
    assert [len(shown(stage, [*stage.trips.reads, *stage.trips.writes])) for stage in (before, after)] == [
        6,
        2,
    ]
    assert [stage._director.read_hero().split()[0] for stage in (before, after)] == [separate, fused]
    x, y = (
        [
            int(number.text.replace("\N{MINUS SIGN}", "-"))
            for number in shown(after, [leaf for leaf in after.trips.lists[n] if isinstance(leaf, Label)])
        ]
        for n in (0, -1)
    )
    assert y == [max(0, 2 * value + 1) for value in x] and 0 in y and max(y) > 0


def test_measured_fusion_times_lie_a_tenth_beyond_their_bars():
    stage = staged("fusion", "measured")
    bars = box_of(stage.race.timeline.bars[:6]), box_of(stage.race.timeline.bars[6:])
    assert bars[0].width / bars[1].width == pytest.approx(3, rel=0.01)
    for bar, (mark, _) in zip(bars, stage.race.marks, strict=True):
        whole = bar.inset(-1.5, 0)  # With the seams at its ends.
        assert (box_of(mark).center[0] - whole.left) / whole.width == pytest.approx(1.105, abs=0.006)
    assert {"2.12 ms", "0.709 ms"} <= set(texts(stage))


def test_separate_kernels_spend_an_instruction_on_each_operation():
    strip = staged("fusion", "idle_lanes").strip
    share = 3 / (132 * 128 * 1.98e9) / (6 * 4 / 3.352e12)
    drawn = sum(box_of(sliver).width for sliver in strip.slivers) / box_of(strip.blocks).width
    assert drawn == pytest.approx(share, rel=0.01)
