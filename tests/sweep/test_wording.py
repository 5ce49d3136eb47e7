"""No base figure, at a tenth or ten times on any card, makes a packaged lecture crash or talk nonsense."""

import pytest

from gpulecture.storyboard.loading import load_script
from support.scenes import LECTURES, STORYBOARD
from support.storyboards import write_storyboard
from sweep_wording import report, sweep

pytestmark = pytest.mark.sweep


@pytest.mark.parametrize("name", LECTURES)
def test_no_what_if_gives_absurd_words(name):
    chapters = list(sweep(STORYBOARD / name, (10, 0.1)))
    assert any(chapter.cases > 20 for chapter in chapters)
    assert [fault for chapter in chapters for fault in chapter.faults.values()] == []


def test_it_finds_what_a_what_if_breaks(tmp_path, tiny_scene):
    beats = """
    - say: It has ${gpu.sms / 100} times as many.
    - say: The clock is slow.
      claim: gpu.clock < 3 GHz
    """
    [chapter] = sweep(write_storyboard(tmp_path, beats))
    lines = list(report(chapter))
    assert any(line.startswith("FAULT") and '"0.66 times"' in line for line in lines)
    assert any(line.startswith("REFUSED") and "gpu.clock×2" in line for line in lines)


def test_own_numbers_follow_each_what_if(tmp_path, tiny_scene):
    path = write_storyboard(tmp_path, "- say: It has ${my.twice}.", top="let: {twice: '${2 * gpu.sms}'}")
    [chapter] = sweep(path, (0.5,))
    assert not chapter.refused and "It has 132." in next(iter(chapter.said.values()))


@pytest.mark.parametrize(("name", "words"), [("lecture.yaml", "up to"), ("tour.yaml", "take")])
def test_a_small_gaming_card_builds(name, words):
    script = load_script(STORYBOARD / name, gpu="rtx-4090", settings=["gpu.sms=24", "gpu.memory.stacks=4"])
    said = " ".join(beat.text for chapter in script.chapters for beat in chapter.beats)
    # Two squares for each of 8 heads, of 8,192 × 8,192 two-byte scores.
    assert f"{words} 2 GiB" in said
