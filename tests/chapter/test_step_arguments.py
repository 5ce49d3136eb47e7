"""Steps that take arguments from their beats, and `focus:` names that come from a scene's data."""

import sys
from dataclasses import replace

import pytest
from pydantic import Field

from gpulecture.storyboard.loading import load_script
from gpumodel.errors import ModelError
from gpuscenes.chapter.clips import survey
from gpuscenes.kind import Parameters, SceneData, Step
from gpuscenes.kit import Appear, Label
from support.scenes import texts
from support.stages import WHITE, played, trial
from support.storyboards import errors_of, write_storyboard


class Row(Parameters):
    row: int = Field(1, ge=1, le=9, description=".")


class RowData(SceneData):
    def _checked(self, step, arguments):
        if arguments.row == 7:
            raise ModelError("There is no row 7.")
        return arguments

    def _thing(self, typed):
        return typed.lower() if typed.lower() == "first" else None


@pytest.fixture(autouse=True)
def rows(monkeypatch):
    def write(stage, arguments):
        stage.play(Appear(Label(f"row {arguments.row}", WHITE).at((900, 200 + 70 * arguments.row))))

    def begin(stage):
        stage.play(Appear(Label("begun", WHITE).at((300, 500))))

    steps = Step("begin", "."), Step("write", ".", takes=Row), Step("end", ".")
    trial(monkeypatch, declared=steps, begin=begin, write=write, end=lambda stage: None)
    module = sys.modules["trial.data"]
    module.KIND = replace(module.KIND, data=RowData)


def storyboard(folder, *beats):
    return write_storyboard(folder, "\n".join(f"- {{say: Hi., {beat}}}" for beat in beats), scene="trial")


def spec(folder, *beats):
    return load_script(storyboard(folder, *beats)).chapters[0].spec


def test_it_plays_on_the_picture_as_it_stands_and_is_never_caught_up(tmp_path):
    beats = "show: end", "show: write, with: {row: 3}", "show: write, with: {row: '${1 + 1}'}", "show: write"
    stage = played(spec(tmp_path, *beats))
    assert stage.performed == ["begin", "end", "write", "write", "write"]
    assert set(texts(stage)) == {"First", "begun", "row 3", "row 2", "row 1"}


def test_other_arguments_redraw_their_beat_and_no_earlier_one(tmp_path):
    one, other = (
        survey(spec(tmp_path, "show: write", f"show: write, with: {{row: {row}}}")) for row in (2, 3)
    )
    assert [a.fingerprint == b.fingerprint for a, b in zip(one, other, strict=True)] == [True, False]


def test_the_data_spells_a_focus(tmp_path):
    assert spec(tmp_path, "show: begin, focus: FIRST").focus == (("first",),)


@pytest.mark.parametrize(
    ("beat", "cause"),
    [
        ("show: write, with: {row: 7}", "There is no row 7."),
        ("show: write, with: {row: 10}", "`row`: should be less"),
        ("show: write, with: {rows: 2}", "Did you mean `row`"),
        ("show: end, with: {row: 2}", "takes no `with:`"),
        ("with: {row: 2}", "Add `show:`"),
        ("focus: second", "There is no thing `second`"),
    ],
)
def test_a_mistake_is_placed_at_its_beat(tmp_path, beat, cause):
    ((line, message),) = errors_of(storyboard(tmp_path, "show: begin", beat))
    assert line == 8 and cause in message
