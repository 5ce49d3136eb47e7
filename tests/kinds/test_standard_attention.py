import numpy as np
import pytest

from gpuscenes.parts.paint import box_of
from support.scenes import staged, texts


@pytest.mark.parametrize(("tokens", "head_size"), [(16, 4), (7, 2)])
def test_the_ledger_counts_four_thin_matrices_and_four_squares(tokens, head_size):
    run = staged("standard-attention", "write_output", tokens=tokens, head_size=head_size).run
    thin, square = 2 * tokens * head_size, 2 * tokens**2
    per_pixel = run.tally.length / box_of(run.tally.tracks).width
    drawn = [(box_of(bar).width + 3) * per_pixel for bar in run.tally.bars]
    assert drawn == pytest.approx([thin] * 2 + [square] * 4 + [thin] * 2)
    np.testing.assert_allclose(run.board.weights.values.sum(axis=1), 1)


def test_the_grown_ledger_agrees_with_the_cost_model():
    stage = staged("standard-attention", "full_size", tokens=6, full_tokens=2048)
    assert stage.data.full_ledger.total == stage.data.full.standard.traffic
    assert f"of {32 * 2 * 4 * (2048**2 + 2048 * 128) / 1e9:.2g} GB moved" in texts(stage)
    thin, _, square = map(box_of, stage.crossings.pieces[:3])
    assert (thin.width / square.width, square.width) == pytest.approx((128 / 2048, square.height))


@pytest.mark.parametrize(
    ("gpu", "bandwidth", "peak"), [("h100-sxm", 3352e9, 989.4e12), ("b200", 7672e9, 2250e12)]
)
def test_the_tensor_cores_work_for_their_share_of_the_timeline(gpu, bandwidth, peak):
    clock = staged("standard-attention", "limits", gpu).clock
    moving, working = 32 * 2 * 4 * (8192**2 + 8192 * 128) / bandwidth, 32 * 4 * 8192**2 * 128 / peak
    lengths = [sum(span.stop - span.start for span in track) for track in (clock.work, clock.trips)]
    assert lengths == pytest.approx([working, moving], rel=0.01)
    assert clock.timeline.now == clock.timeline.length


def test_shared_memory_and_the_square_have_their_true_areas():
    room = staged("standard-attention", "too_big").room
    assert (box_of(room.square).width / box_of(room.shared).width) ** 2 == pytest.approx(128 * 1024 / 228)
