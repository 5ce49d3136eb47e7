"""Every packaged chapter on every card, in the light theme and under random edits: `pytest -m sweep`."""

import zlib

import pytest

from gpulecture.check.pacing_rules import few_steps, long_stills
from gpulecture.check.style import style_problems
from gpulecture.render.timeline import estimate_chapter
from gpuscenes.chapter.clips import survey
from gpuscenes.chapter.player import rehearsal
from gpuscenes.readings import Readings
from support.hardware import GPUS, random_edit
from support.scenes import CHAPTER_FILES, script_of

pytestmark = pytest.mark.sweep

FPS = 30
EDITS = [(file, n) for file in CHAPTER_FILES for n in range(10 if file.startswith("tour/") else 2)]


_surveys = {}


def surveyed(spec):
    """Cards that differ in nothing that a chapter reads share one survey."""
    player = rehearsal(spec, Readings())
    for beat in range(len(spec.steps)):
        player.run_beat(beat, player.stage.run_at_once)
    key = spec.title, spec.steps, player.history(len(spec.steps) - 1)
    if key not in _surveys:
        _surveys[key] = survey(spec)
    return _surveys[key]


def timed(script, surveys=None):
    return estimate_chapter(script, script.chapters[0], surveys, FPS)


def broken_frames(chapter):
    return [f"{beat.beat.step}: {found.message}" for beat in chapter.beats for found in beat.survey.findings]


@pytest.mark.parametrize("gpu", GPUS)
@pytest.mark.parametrize("file", CHAPTER_FILES)
def test_checks_clean_and_keeps_its_length(file, gpu):
    script = script_of(file, gpu)
    chapter = timed(script, surveyed(script.chapters[0].spec))
    problems = [*script.problems, *few_steps(chapter.chapter), *long_stills(chapter, FPS)]
    if gpu == "h100-sxm":
        problems += style_problems([chapter])
    assert not (found := [*map(str, problems), *broken_frames(chapter)]), "\n".join(found)
    assert timed(script).frames >= 0.8 * timed(script_of(file)).frames
    thinking = sum(beat.beat.hold for beat in chapter.beats)
    assert sum(beat.narration.seconds for beat in chapter.beats) >= 0.85 * (chapter.frames / FPS - thinking)


@pytest.mark.parametrize("file", CHAPTER_FILES)
def test_checks_clean_in_the_light_theme(file):
    script = script_of(file, theme="light")
    found = broken_frames(timed(script, survey(script.chapters[0].spec)))
    assert not found, "\n".join(found)


@pytest.mark.parametrize(("file", "number"), EDITS)
def test_stays_readable_under_a_random_edit(file, number):
    """An edit may fail a claim, but it is accepted, and every frame keeps the rules."""
    settings = random_edit(zlib.crc32(f"{file} {number}".encode()), figures=7)
    script = script_of(file, settings=settings)
    found = broken_frames(timed(script, survey(script.chapters[0].spec)))
    assert not found, "\n".join([str(settings), *found])
