import numpy as np
import pytest

from gpulecture.storyboard.loading import load_script
from gpuscenes.chapter.player import rehearsal
from gpuscenes.kinds.memory.weights_journey.data import HOPS
from gpuscenes.parts.paint import box_of
from support.scenes import filled_with, spec_of, staged, texts
from support.storyboards import write_storyboard

LARGE = 70 * 10**9
CAPACITY = 80 * 2**30


def hero(stage):
    for leaf in stage.on_stage():
        leaf.update(0)
    return stage._director.read_hero()


def shares_of(store):
    """Of the cells: those that hold weights, and those of them that are more red than blue."""
    red, _, blue, _ = store.cells.colors.T
    return (np.maximum(red, blue) > 0.3).mean(), (red > blue).mean()


@pytest.mark.parametrize(
    ("gpu", "given", "size", "times"),
    [
        ("h100-sxm", {}, 14e9, ["1.88 s", "222 ms", "4.18 ms", "1.84 ms", "418 µs"]),
        ("a100-sxm", {"weights": 10**9}, 2e9, ["268 ms", "63.5 ms", "981 µs", "500 µs", "103 µs"]),
        (
            "h100-sxm",
            {"weights": LARGE, "dtype": "fp8", "gpus": 2},
            35e9,
            ["9.4 s", "555 ms", "10.4 ms", "4.61 ms", "1.05 ms"],
        ),
    ],
)
def test_each_hop_takes_the_size_over_its_rate(gpu, given, size, times):
    player = rehearsal(spec_of("weights-journey", [*HOPS, "one_thread", "all_hops"], gpu, **given))
    stage, heroes = player.stage, []
    for beat in range(len(HOPS) + 2):
        player.run_beat(beat, stage.run_at_once)
        heroes.append(hero(stage))
    assert heroes[: len(HOPS)] == [bar.reading.text for bar in stage.race.bars.bars] == times
    filled = box_of(stage.card.held[0]).height / box_of(stage.card.die.stacks[0]).height
    assert filled == pytest.approx(size / CAPACITY)
    assert stage.thread.registers[2].values.item() == pytest.approx(
        stage.data.sample[0] @ stage.data.sample[-1]
    )


def test_many_gpus_cannot_load_faster_than_the_ram_delivers():
    stage = staged("weights-journey", "numbers", gpus=8)
    assert stage.data.to_memory.bandwidth == stage.model.cpu.memory.bandwidth < 8 * stage.gpu.pcie.bandwidth


@pytest.mark.parametrize(
    ("gpu", "step", "threads", "lanes", "large"),
    [
        ("h100-sxm", "lanes", 2048, 128, "16"),
        ("h100-sxm", "greedy", 512, 128, "512"),
        ("a100-sxm", "lanes", 2048, 64, "32"),
    ],
)
def test_every_resident_thread_and_every_lane_is_drawn(gpu, step, threads, lanes, large):
    stage = staged("thread-budget", step, gpu)
    drawn = [part for part in (*stage.crowd.lean, *stage.crowd.greedy) if part.field in stage.on_stage()]
    assert sum(part.values.size for part in drawn) == threads
    assert sum(map(len, stage.crowd.lanes)) == lanes
    assert hero(stage) == large


@pytest.mark.parametrize(
    ("given", "size"), [({}, 14e9), ({"weights": LARGE, "dtype": "int4", "gpus": 2}, 17.5e9)]
)
def test_a_threads_share_is_drawn_in_loads_of_its_registers(given, size):
    assert staged("thread-budget", "stream", **given).share.loads.count == np.ceil(size / 270336 / 128)


@pytest.mark.parametrize(
    ("gpu", "step", "given", "tiles", "busy"),
    [
        ("h100-sxm", "deal", {}, 128, 128),
        ("a100-sxm", "deal", {}, 128, 108),
        ("h100-sxm", "one_token", {}, 32, 32),
        ("h100-sxm", "one_token", {"weights": LARGE, "gpus": 4}, 16, 16),
    ],
)
def test_one_sm_lights_for_each_tile_while_they_last(gpu, step, given, tiles, busy):
    stage = staged("matmul-split", step, gpu, **given)
    answer = (stage.tiles if step == "deal" else stage.few).answer
    assert answer.values.sum() == answer.values.size == tiles
    assert len(filled_with(stage.chip.die.sms, stage.theme.lanes)) == int(hero(stage)) == busy


@pytest.mark.parametrize(("billions", "width"), [(1, 2048), (8, 4096), (70, 8192), (405, 16384)])
def test_the_default_width_is_llama_3s_for_that_size(billions, width):
    assert f"weights, {width:,} × {width:,}" in texts(
        staged("matmul-split", "product", weights=billions * 10**9)
    )


@pytest.mark.parametrize(
    ("gpu", "step", "given", "rate", "reading"),
    [
        ("h100-sxm", "ceiling", {}, 3352.3 / 14, 1),
        ("h100-sxm", "quantise", {}, 3352.3 / 7, 0.5),
        ("rtx-4090", "batch", {}, 4 * 1008 / 14, 1),
        ("h100-sxm", "ceiling", {"weights": LARGE, "dtype": "int4", "gpus": 4}, 4 * 3352.3 / 35, 1),
    ],
)
def test_the_ceiling_is_bandwidth_over_the_bytes_of_a_pass(gpu, step, given, rate, reading):
    stage = staged("token-ceiling", step, gpu, **given)
    row = getattr(stage, {"ceiling": "first_row", "quantise": "quantised_row", "batch": "batched_row"}[step])
    assert hero(stage) == row.rate.text == f"{rate:.3g}"
    assert sum(bool(word.text) for word in row.words[0]) == 4 / reading
    assert box_of(row.reading).width == pytest.approx(box_of(row.track).width, rel=0.01)
    assert shares_of(stage.machine.store) == (reading, 0)
    assert len(stage.machine.chips) == len(stage.machine.pipes) == given.get("gpus", 1)


def test_a_batch_writes_one_reply_for_each_request():
    stage = staged("token-ceiling", "batch", batch=3)
    assert [sum(bool(word.text) for word in reply) for reply in stage.batched_row.words] == [4, 4, 4]
    assert "3 tokens ÷ 4.176 ms a pass" in texts(stage)


@pytest.mark.parametrize(
    ("kind", "step", "store"),
    [
        ("token-ceiling", "ceiling", lambda stage: stage.machine.store),
        ("weights-journey", "to_memory", lambda stage: stage.card.spilt[0]),
        ("matmul-split", "one_block", lambda stage: stage.chip.spilt[0]),
        ("thread-budget", "stream", lambda stage: stage.share.spilt[0]),
    ],
)
def test_what_does_not_fit_is_drawn_overflowing(kind, step, store):
    stage = staged(kind, step, weights=LARGE)
    assert store(stage).cells in stage.on_stage()
    assert shares_of(store(stage))[1] == pytest.approx(1 - CAPACITY / 140e9, abs=0.02)
    assert "54.1 GB too much for 1 GPU" in texts(stage)


def test_quantising_ends_an_overflow():
    stage = staged("token-ceiling", "quantise", weights=LARGE)
    assert shares_of(stage.machine.store) == (0.5, 0)
    assert not [text for text in texts(stage) if "too much" in text or "fitted" in text]


@pytest.mark.parametrize(
    "kind", ["token-ceiling", "weights-journey", "matmul-split", "thread-budget", "generations"]
)
@pytest.mark.parametrize(("more", "warned"), [("", True), (", gpus: 2", False), (", dtype: int8", False)])
def test_the_author_is_warned_of_weights_that_do_not_fit(tmp_path, kind, more, warned):
    path = write_storyboard(tmp_path, scene=kind, chapter=f"with: {{weights: 70 billion{more}}}")
    found = [each for each in load_script(path).problems if "85.9 GB of 1 × H100" in each.message]
    assert [each.severity for each in found] == ["warning"] * warned
    assert all("140 GB" in each.message and "need 2 `gpus`" in each.message for each in found)
    assert warned or not load_script(path).problems
