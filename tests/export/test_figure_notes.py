"""Every figure that a packaged lecture speaks can be opened for where it comes from."""

from functools import cache
from pathlib import Path

import pytest

from gpulecture.render.figure_notes import figure_notes
from gpulecture.storyboard.loading import load_script
from gpumodel.sums import sum_faults_in
from support.storyboards import write_storyboard

STORYBOARDS = Path(__file__).parents[2] / "storyboard"


@cache
def notes_of(name):
    script = load_script(STORYBOARDS / f"{name}.yaml")
    return {
        (chapter.spec.kind, note.expression): note
        for chapter in script.chapters
        for beat in chapter.beats
        for note in figure_notes(beat.quotes, chapter.spec)
    }


@pytest.mark.parametrize("name", ["lecture", "tour", "track", "interview", "weights", "inference", "starter"])
def test_every_figure_opens_to_arithmetic_a_source_or_a_meaning(name):
    notes = notes_of(name)
    assert notes
    assert not [
        key
        for key, note in notes.items()
        if not (note.arithmetic or note.meaning or any(given.source for given in note.givens))
    ]
    assert not [
        key
        for key, note in notes.items()
        if any(given.kind == "measured" and not given.source for given in note.givens)
    ]


@pytest.mark.parametrize(
    ("kind", "expression", "has_arithmetic"),
    [
        ("latency-hiding", "scene.best_share", True),
        ("fusion", "scene.overrun", True),
        ("math-per-byte", "ceil((scene.worst_slowdown - 1) * 100)", True),
        ("flash-result", "scene.fair.gain", True),
        ("flash-result", "scene.contest.flash_traffic", False),
        ("coalescing", "scene.agrees_until", False),
        ("attention-memory", "scene.longest_run", False),
        ("attention-memory", "scene.failed_run", False),
    ],
)
def test_a_figure_that_follows_from_a_measurement_cites_it(tmp_path, kind, expression, has_arithmetic):
    note = note_of(tmp_path, f"${{{expression}}}", kind)
    assert any(given.kind == "measured" and given.source for given in note.givens)
    assert bool(note.arithmetic) == has_arithmetic


def test_a_count_names_the_parameters_that_it_was_made_from_and_no_others(tmp_path):
    note = note_of(tmp_path, "${scene.blocks}", "grid")
    assert note.meaning == "Blocks that cover the list"
    assert {(given.name, given.kind) for given in note.givens} == {
        ("scene.length", "chosen"),
        ("scene.threads", "chosen"),
    }


def test_a_copys_time_rests_on_the_narrowest_link_alone(tmp_path):
    names = {given.name for given in note_of(tmp_path, "${scene.load.time}", "host").givens}
    assert "server.ssd.bandwidth" in names
    assert not any(name.startswith("cpu.") for name in names)


def note_of(folder, words, scene):
    chapter = load_script(write_storyboard(folder, f"- say: {words}", scene=scene)).chapters[0]
    return figure_notes(chapter.beats[0].quotes, chapter.spec)[0]


def test_a_count_cites_nothing_that_cannot_change_it(tmp_path):
    assert [given.name for given in note_of(tmp_path, "${scene.levels}", "precision").givens] == [
        "scene.bits"
    ]


def test_a_share_opens_as_a_share_with_its_terms_in_words(tmp_path):
    note = note_of(tmp_path, "${gpu.sms / gpu.die.sms | %, 2 digits}", "die")
    assert note.value == note.arithmetic[0].value == "91.67%"
    assert note.arithmetic[0].in_words.startswith("132 [enabled streaming multiprocessors")


def test_a_long_sum_is_gathered(tmp_path):
    note = note_of(tmp_path, "${" + " + ".join(["gpu.sms"] * 16) + "}", "die")
    assert [(step.in_values, step.value) for step in note.arithmetic] == [("16 × 132", "2,112")]


def test_every_step_of_the_lectures_notes_can_be_checked_by_hand():
    steps = [step for note in notes_of("lecture").values() for step in note.arithmetic]
    assert steps
    assert [fault for step in steps for fault in sum_faults_in(f"{step.in_values} = {step.value}")] == []
