"""A chapter's `lab:`, and the figures that a text quotes."""

import re
from pathlib import Path

import pytest

from gpulecture.check.lab_cases import case_takes
from gpulecture.storyboard.loading import load_script
from gpuscenes.spec import BeatSurvey, Move
from support.storyboards import errors_of, write_storyboard

pytestmark = pytest.mark.usefixtures("tiny_scene")

LAB = """
with: {Weights: 10 GB, blocks: 7}
lab:
  controls:
    weights: {label: Model, values: [20 GB, 40 GB]}
    gpu: [a100-sxm, h100-sxm]
  show: [first, second]
  question: It took ${first.scene.load_time | ms, 2 digits}. And for ${scene.weights}?
  answer: ${scene.load_time | ms, 2 digits} on ${gpu.sms} SMs, against ${first.gpu.sms}.
  claim: scene.load_time > first.scene.load_time
  figures:
    Time: ${scene.load_time | ms, 2 digits}
"""


def storyboard(folder, old="", new=""):
    assert old in LAB
    return write_storyboard(folder, chapter=LAB.replace(old, new))


def lab_of(path, **options):
    return load_script(path, labs=True, **options).chapters[0].lab


def test_each_case_is_the_chapter_with_other_values(tmp_path):
    lab = lab_of(storyboard(tmp_path))
    assert [(control.label, control.values) for control in lab.controls] == [
        ("Model", ("20 GB", "40 GB")),
        ("GPU", ("A100", "H100")),
    ]
    # 20 GB and 40 GB, at 2,039 GB/s and 3,352 GB/s.
    assert [case.figures["Time"].text for case in lab.cases] == ["9.8 ms", "6 ms", "20 ms", "12 ms"]
    assert {(case.spec.parameters.blocks, case.spec.steps) for case in lab.cases} == {
        (7, ("first", "second"))
    }
    assert lab.question.text == "It took 9.8 ms. And for 40 GB?"
    assert lab.answer.text == "12 ms on 132 SMs, against 108."
    assert not any(case.what_if for case in lab.cases)


def test_settings_reach_every_card_and_can_fail_the_claim(tmp_path):
    path = storyboard(tmp_path, "load_time > first", "load_time < 2 * first")
    script = load_script(path, labs=True, settings=["gpu.memory.bandwidth=4 TB/s"])
    cases = script.chapters[0].lab.cases
    assert [case.figures["Time"].text for case in cases] == ["5 ms", "5 ms", "10 ms", "10 ms"]
    assert all(case.what_if for case in cases)
    assert [each.place.line for each in script.problems if each.severity == "error"] == [16]


def test_when_and_a_video_leave_the_lab_out(tmp_path):
    path = storyboard(tmp_path, "  show:", "  when: gpu.sms > 120\n  show:")
    assert lab_of(path) and lab_of(path, gpu="a100-sxm") is None
    assert load_script(path).chapters[0].lab is None


@pytest.mark.parametrize(
    ("old", "new", "line", "message", "needs_cases"),
    [
        ("weights: {", "weight: {", 11, "Did you mean `weights`", False),
        ("    gpu:", "    tile: [16, 32]\n    gpu:", 11, "one or two controls", False),
        ("[20 GB, 40 GB]", "[20 GB, 20 GB]", 11, "each once", False),
        ("[20 GB, 40 GB]", str([f"{n} GB" for n in range(1, 10)]), 11, "make 18 cases", False),
        ("[first, second]", "[]", 13, "from 1 to 4 steps", False),
        ("[first, second]", "secnod", 13, "Did you mean `second`", False),
        ("answer: $", "answer: Longer.  # $", 15, "must come from the model", False),
        ("    Time: $", "    Time: ${1 +} $", 18, "not a complete expression", False),
        ("40 GB]", "4 TB]", 11, "case `weights: 4 TB, gpu: a100-sxm`: `weights`: must be between", True),
        ("a100-sxm", "a101-sxm", 12, "a100-sxm", True),
        ("[first, second]", "crowd", 13, "there is no `crowd`. Show another", True),
        ("    Time: ${scene.load_time", "    Time: ${scene.load_tim", 18, "Unknown name", True),
        ("first.gpu.sms", "first.sms", 15, "Unknown name", True),
        ("gpu: [a100-sxm, h100-sxm]", "blocks: [12, 13]", 10, "Thirteen blocks", True),
    ],
)
def test_a_mistake_is_placed(tmp_path, old, new, line, message, needs_cases):
    [(found_line, found)] = errors_of(storyboard(tmp_path, old, new), labs=needs_cases)
    assert (found_line, message in found) == (line, True), found


@pytest.mark.parametrize("fps", [15, 60])
@pytest.mark.parametrize("steps", [1, 4])
@pytest.mark.parametrize("moves", [(), (Move(0.2),), (Move(3), Move(2, fills=True)), (Move(1.01),) * 30])
def test_a_case_lasts_from_5_to_15_seconds(tmp_path, moves, steps, fps):
    case = lab_of(storyboard(tmp_path, "    gpu: [a100-sxm, h100-sxm]\n")).cases[0]
    takes = case_takes(case, [BeatSurvey(moves, "", False)] * steps, fps)
    assert 5 <= sum(take.timing.frames for take in takes) / fps <= 15


def test_a_beat_knows_where_its_figures_stand(tmp_path):
    say = """- say: ' ${gpu.sms}   SMs, ${"a  b"} (${plural(gpu.memory.stacks, "stack")}) $${x} ${gpu.l2}'"""
    [beat] = load_script(write_storyboard(tmp_path, say)).chapters[0].beats
    assert [(beat.text[quote.start : quote.end], quote.expression) for quote in beat.quotes] == [
        ("132", "gpu.sms"),
        ("5 stacks", "gpu.memory.stacks"),
        ("50 MB", "gpu.l2"),
    ]


def test_the_reference_example(tmp_path):
    reference = (Path(__file__).parents[2] / "docs/storyboard.md").read_text(encoding="utf-8")
    example = re.search(r"```yaml\n(lab:.*?)```", reference, re.DOTALL)[1]
    script = load_script(write_storyboard(tmp_path, scene="coalescing", chapter=example), labs=True)
    assert script.chapters[0].lab.answer.text == "It fetches 32, one for each thread."
    assert script.problems == ()
