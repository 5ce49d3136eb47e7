import numpy as np
import pytest

from gpumodel.simulators.attention import pointed_inputs
from gpuscenes.parts.paint import box_of
from support.scenes import staged, texts


def read(matrix):
    return np.array([[float(label.text.replace("−", "-")) for label in row] for row in matrix.numbers])


@pytest.mark.parametrize(
    "given", [{}, {"sentence": "Ice melts when it warms", "answer": "Ice", "head_size": 4}]
)
def test_the_printed_numbers_work_out(given):
    stage = staged("attention-scores", "outputs", **given)
    q, k, v = read(stage.q), read(stage.k), read(stage.v)
    weights = np.exp(q @ k / np.sqrt(q.shape[1]))
    shares = weights / weights.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(read(stage.shares), shares, atol=0.0051)
    np.testing.assert_allclose(read(stage.o), shares @ v, atol=0.051)
    assert shares[stage.data.row].argmax() == stage.data.column


def test_the_asker_always_scores_the_answer_highest():
    for seed in range(200):
        inputs = pointed_inputs(16, 2 + seed % 7, 8, 1, seed)
        assert (inputs.k @ inputs.q[8]).argmax() == 1


def test_three_doublings_multiply_the_cells_by_64():
    stage = staged("attention-memory", "again", tokens=5)
    assert stage.grid.field.count == 25 * 64
    assert "1,600" in texts(stage)


@pytest.mark.parametrize(("gpu", "capacity"), [("h100-sxm", 80), ("rtx-4090", 24)])
def test_the_area_held_is_the_share_of_memory(gpu, capacity):
    tank = staged("attention-memory", "memory", gpu).tank
    assert (box_of(tank.held).height / box_of(tank).height) ** 2 == pytest.approx(8.25 / capacity)


def test_memory_fills_within_a_percent_of_where_the_real_card_did():
    stage = staged("attention-memory", "fill")
    assert box_of(stage.tank.held).height == pytest.approx(box_of(stage.tank).height, rel=0.001)
    assert int(stage.length.text.split()[0].replace(",", "")) == pytest.approx(25_536, rel=0.01)
    assert not len(stage.tank.spilled.points)
    assert len(staged("attention-memory", "overflow").tank.spilled.points)


@pytest.mark.parametrize(("tokens", "head_size"), [(16, 4), (7, 2)])
def test_the_ledger_counts_four_thin_matrices_and_four_squares(tokens, head_size):
    stage = staged("standard-attention", "write_output", tokens=tokens, head_size=head_size)
    thin, square = f"{2 * tokens * head_size} B", f"{2 * tokens**2} B"
    assert [meter.value.text for meter in stage.table.meters] == [thin] * 2 + [square] * 4 + [thin] * 2
    np.testing.assert_allclose(stage.matrices["P"].values.sum(axis=1), 1)


def test_the_grown_ledger_agrees_with_the_cost_model():
    stage = staged("standard-attention", "full_size", tokens=6, full_tokens=2048)
    assert stage.data.full_ledger.total == stage.data.full.standard.traffic
    assert stage.table.total.number.text == f"{32 * 2 * 4 * (2048**2 + 2048 * 128) / 2**30:.3g}"


def test_a_square_prints_the_same_held_and_moved():
    assert staged("standard-attention", "full_size").table.meters[2].value.text == "4 GiB"
    assert {"8", "GiB"} <= set(texts(staged("attention-memory", "heads")))


@pytest.mark.parametrize(
    ("gpu", "bandwidth", "peak"), [("h100-sxm", 3352e9, 989.4e12), ("b200", 7672e9, 2250e12)]
)
def test_the_tensor_cores_work_for_their_share_of_the_timeline(gpu, bandwidth, peak):
    timeline = staged("standard-attention", "limits", gpu).timeline
    moving, working = 32 * 2 * 4 * (8192**2 + 8192 * 128) / bandwidth, 32 * 4 * 8192**2 * 128 / peak
    widths = [sum(box_of(shape).width for shape in track) for track in (timeline.work, timeline.trips)]
    assert widths[0] / widths[1] == pytest.approx(working / moving, rel=0.01)
