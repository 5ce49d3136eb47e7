import numpy as np
import pytest

from gpuscenes.parts.paint import box_of
from support.scenes import filled_with, staged, texts


@pytest.mark.parametrize(
    ("gpu", "weights", "times"),
    [
        ("h100-sxm", 7 * 10**9, ["1.88 s", "222 ms", "4.18 ms", "1.84 ms", "418 µs"]),
        ("a100-sxm", 10**9, ["268 ms", "63.5 ms", "981 µs", "500 µs", "103 µs"]),
    ],
)
def test_each_hop_takes_the_size_over_its_rate(gpu, weights, times):
    stage = staged("weights-journey", "one_thread", gpu, weights=weights)
    assert [row.time.text for row in stage.rows] == times
    assert box_of(stage.held[0]).height / box_of(stage.die.stacks[0]).height == pytest.approx(
        2 * weights / 80 / 2**30
    )
    assert stage.registers[2].values.item() == pytest.approx(stage.data.sample[0] @ stage.data.sample[-1])


@pytest.mark.parametrize(
    ("gpu", "step", "threads", "lanes"),
    [("h100-sxm", "lanes", 2048, 128), ("h100-sxm", "greedy", 512, 128), ("a100-sxm", "lanes", 2048, 64)],
)
def test_every_resident_thread_and_every_lane_is_drawn(gpu, step, threads, lanes):
    stage = staged("thread-budget", step, gpu)
    assert sum(part.values.size for part in stage.threads) == threads
    assert sum(row.count for row in stage.lane_cells) == lanes
    assert stage.sum.result.number.text == str(threads // lanes)


def test_a_threads_share_is_drawn_in_loads_of_its_registers():
    assert staged("thread-budget", "stream").share.count == np.ceil(14e9 / 270336 / 128)


@pytest.mark.parametrize(
    ("gpu", "step", "tiles", "busy"),
    [("h100-sxm", "deal", 128, 128), ("a100-sxm", "deal", 128, 108), ("h100-sxm", "one_token", 32, 32)],
)
def test_one_sm_lights_for_each_tile_while_they_last(gpu, step, tiles, busy):
    stage = staged("matmul-split", step, gpu)
    assert stage.answer.values.sum() == stage.answer.values.size == tiles
    assert len(filled_with(stage.die.sms, stage.theme.lanes)) == int(stage.headline.number.text) == busy


@pytest.mark.parametrize(
    ("gpu", "step", "rate", "reading"),
    [
        ("h100-sxm", "ceiling", 3352.3 / 14, 1),
        ("h100-sxm", "quantise", 3352.3 / 7, 0.5),
        ("rtx-4090", "batch", 4 * 1008 / 14, 1),
    ],
)
def test_the_ceiling_is_bandwidth_over_the_bytes_of_a_pass(gpu, step, rate, reading):
    stage = staged("token-ceiling", step, gpu)
    assert stage.sum.result.number.text == str(int(rate))
    row = stage.rows[-1]
    assert row.rate.text == str(int(rate))
    assert sum(bool(word.text) for word in row.words[0]) == 4 / reading
    assert box_of(row.reading).width == pytest.approx(box_of(row.track).width, rel=0.01)
    assert np.isfinite(stage.weights.values).mean() == reading


def test_a_batch_writes_one_reply_for_each_request():
    stage = staged("token-ceiling", "batch", batch=3)
    assert [sum(bool(word.text) for word in reply) for reply in stage.rows[-1].words] == [4, 4, 4]
    assert "3 tokens" in texts(stage)
