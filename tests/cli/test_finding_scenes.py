import json

import pytest

from gpulecture.storyboard.samples import sample_script
from gpuscenes.chapter.registry import scene_kind
from support.storyboards import run_cli


@pytest.mark.parametrize(
    ("words", "first"), [(["Banks"], "bank-conflicts"), (["online", "softmax"], "online-softmax")]
)
def test_words_find_the_likeliest_kind_first(words, first):
    found = [kind["name"] for kind in json.loads(run_cli("scenes", *words, "--json").stdout)]
    assert found[0] == first
    assert "die" not in found


def test_a_word_that_finds_nothing_is_refused_with_a_hint():
    result = run_cli("scenes", "roofilne")
    assert (result.exit_code, "`roofline`?" in result.stderr) == (2, True)


def test_a_sample_plays_each_step_that_the_card_has():
    every = [step.name for step in scene_kind("roofline").steps]
    [chapter] = sample_script(["Roofline"], gpu="b200").chapters
    assert [beat.step for beat in chapter.beats] == [
        name for name in every if name not in ("measured", "small_kernels", "points")
    ]


def test_a_sheet_needs_no_storyboard(tmp_path):
    result = run_cli("sheet", "--scene", "pipe", "--out", tmp_path)
    assert (result.exit_code, result.stderr.count("warning")) == (0, 0)
    assert list(tmp_path.glob("*pipe*.png"))
    assert "--scene: error: Unknown scene `pip`" in run_cli("sheet", "--scene", "pip").stderr
