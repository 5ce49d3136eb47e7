"""The KV cache's picture against sums done by hand, and its lecture for a small model and a large one."""

import numpy as np
import pytest

from gpulecture.storyboard.loading import load_script
from gpuscenes.chapter.clips import survey
from gpuscenes.geometry import to_pixels
from gpuscenes.kinds.memory.kv_cache.data import KIND
from gpuscenes.kinds.memory.kv_cache.tanks import ROOM
from gpuscenes.parts.paint import box_of
from support.hardware import model as card
from support.scenes import STORYBOARD, spec_of, staged, texts
from support.storyboards import errors_of, write_storyboard

CARD = 80 * 2**30
# Llama 3's published weights, and 2 × layers × 8 key heads × 128 numbers × 2 bytes for a token.
SMALL = {}, 8_030_261_248 * 2, 131_072
LARGE = {"layers": 80, "width": 8192, "heads": 64, "ffn": 28672}, 70_553_706_496 * 2, 327_680


def rectangles(shape):
    return to_pixels(shape.points).reshape(-1, 16, 2)[:, 0]


def columns_in(shape):
    return len(np.unique(rectangles(shape)[:, 0].round(3)))


def share(shape):
    """How far up the tank it reaches."""
    return (ROOM.bottom - box_of(shape).top) / ROOM.height


@pytest.mark.parametrize(("model", "gpus"), [(SMALL, 1), (LARGE, 4)])
def test_weights_and_cache_are_drawn_in_proportion(model, gpus):
    shape, weights, token = model
    stage = staged("kv-cache", "arrive", gpus=gpus, batch=48, **shape)
    tanks, cache = stage.tanks, 48 * int(stage.data.opening_tokens) * token
    assert share(tanks.slab) == pytest.approx(weights / (gpus * CARD), abs=1e-4)
    assert share(tanks.columns) == pytest.approx((weights + cache) / (gpus * CARD), abs=1e-4)
    assert columns_in(tanks.columns) == 48 * gpus
    assert "48" in texts(stage) and not len(tanks.spill.points)


def test_one_request_is_one_column_with_a_row_for_each_layer():
    assert columns_in(staged("kv-cache", "memory").tanks.columns) == 1
    stage = staged("kv-cache", "layers", gpus=4, **LARGE[0])
    assert len(rectangles(stage.notes.one_token)) == 80 and {"328", "KB"} <= set(texts(stage))


def test_the_cache_outweighs_fills_and_overflows_where_the_sums_say():
    _, weights, token = SMALL
    even = staged("kv-cache", "outweigh")
    assert share(even.tanks.columns) == pytest.approx(2 * weights / CARD, abs=1e-3)
    assert f"{weights // (64 * token) + 1:,}" in texts(even)
    full = staged("kv-cache", "fill")
    assert share(full.tanks.columns) == pytest.approx(1, abs=1e-3)
    assert f"{(CARD - weights) // (64 * token):,}" in texts(full)
    over = staged("kv-cache", "overflow")
    assert share(over.tanks.columns) == pytest.approx(1) and share(over.tanks.spill) == pytest.approx(
        1.25, abs=1e-3
    )
    assert f"{CARD / 4e9:.1f}" in texts(over)


@pytest.mark.parametrize(
    ("step", "weights", "cache", "cards"),
    [("fewer_heads", 1, 1 / 2, 1), ("fewer_bits", 1 / 2, 1 / 4, 1), ("more_cards", 1 / 2, 1 / 4, 2)],
)
def test_each_remedy_lowers_the_level_and_the_time(step, weights, cache, cards):
    """Four key heads fewer also take 2 × 32 × 4096 × 512 weights away, and a pass skips the embeddings."""
    stage = staged("kv-cache", step)
    kept, held = (SMALL[1] - 2 * 2 * 32 * 4096 * 512) * weights, (CARD - SMALL[1]) * cache
    assert share(stage.tanks.slab) == pytest.approx(kept / (cards * CARD), abs=1e-3)
    assert share(stage.tanks.columns) == pytest.approx((kept + held) / (cards * CARD), abs=6e-3)
    assert columns_in(stage.tanks.columns) == 64 * cards
    read = kept + held - 128256 * 4096 * 2 * weights
    assert f"{read / (cards * 3.352e9):.3g}" in texts(stage)


def test_a_model_that_leaves_no_room_is_refused(tmp_path):
    large = "with: {layers: 80, width: 8192, heads: 64, ffn: 28672}"
    path = write_storyboard(tmp_path, "- {say: Look.}", scene="kv-cache", chapter=large)
    assert "Raise `gpus`" in str(errors_of(path))


@pytest.mark.parametrize(
    ("model", "said"),
    [
        (SMALL, ["8 billion weights", "one H100 GPU", "220 tokens", "130 KB", "this very model"]),
        (
            LARGE,
            [
                "71 billion weights",
                "4 H100 GPUs",
                "96 tokens",
                "330 KB",
                "a smaller model, with about 8 billion",
            ],
        ),
    ],
)
def test_the_lecture_follows_its_let(model, said):
    shape, weights, _ = model
    script = load_script(STORYBOARD / "inference.yaml", settings=[f"my.{k}={v}" for k, v in shape.items()])
    assert not script.problems
    chapters = {chapter.id: chapter for chapter in script.chapters}
    words = " ".join(beat.text for chapter in script.chapters for beat in chapter.beats)
    assert [each for each in said if each not in words] == []
    assert "about 6.9 ms" in chapters["real"].beats[2].text
    drawn = staged("kv-cache", "fill", **dict(chapters["cache"].spec.parameters))
    assert f"{weights / 1e9:.3g} GB" in texts(drawn)
    assert f"At about {round(int(drawn.data.most_tokens), -2):,}, memory is full" in words
    table = 128256 * shape.get("width", 4096)
    assert (chapters["token"].spec.parameters.weights + table) * 2 == weights


@pytest.mark.sweep
def test_the_large_models_lecture_draws_cleanly():
    script = load_script(STORYBOARD / "inference.yaml", settings=[f"my.{k}={v}" for k, v in LARGE[0].items()])
    surveys = [beat for chapter in script.chapters for beat in survey(chapter.spec)]
    assert [finding.message for beat in surveys for finding in beat.findings] == []


def test_a_card_that_was_not_timed_ends_on_the_prediction_alone():
    script = load_script(STORYBOARD / "inference.yaml", gpu="b200", chapters=["real"])
    assert not script.problems and "no timings for this card" in script.chapters[0].beats[1].text


@pytest.mark.sweep
@pytest.mark.parametrize(
    "given",
    [
        {"layers": 4, "width": 256, "heads": 2, "kv_heads": 1, "ffn": 256, "vocab": 256, "batch": 2},
        {"layers": 128, "width": 16384, "heads": 128, "kv_heads": 128, "ffn": 8192, "batch": 128, "gpus": 8},
        {**LARGE[0], "gpus": 2, "sentence": "Mountain Mountain Mountain Mountain Mountain Mountain"},
    ],
)
def test_it_draws_cleanly_at_the_ends_of_its_ranges(given):
    data = KIND.data(card(), KIND.parameters(**given))
    steps = [
        step.name
        for step in KIND.steps
        if not step.only_when or getattr(data, step.only_when.removeprefix("scene."))
    ]
    assert [
        found.message for beat in survey(spec_of("kv-cache", steps, **given)) for found in beat.findings
    ] == []
