"""Nothing of the user's in the output folder is lost, and nothing old looks current."""

from pathlib import Path

import pytest

from gpulecture.problems import BuildError
from gpulecture.render.outputs import open_outputs

REPLACE = Path.replace


def publish(folder, files):
    """Writes as a render does, with each text as its own recipe. Returns the warnings."""
    with open_outputs(folder) as outputs:
        for name, text in files.items():
            if not outputs.is_current(name, text):
                outputs.stage(name, text).write_text(text)
        return [problem.message for problem in outputs.publish() or ()]


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize("name", ["lecture.mp4", "notes.pdf", "lecture.srt", "manifest.json"])
def test_a_file_that_was_there_before_is_kept(tmp_path, name):
    (tmp_path / name).write_text("mine")
    kept = name.replace(".", ".kept-1.")
    (warning,) = publish(tmp_path, {name: "ours"})
    assert kept in warning
    assert publish(tmp_path, {name: "newer"}) == []
    assert contents(tmp_path) == {name: "newer", kept: "mine"}


def test_each_edit_is_kept_under_a_name_of_its_own(tmp_path):
    for edit in ("first edit", "second edit"):
        publish(tmp_path, {"slides.pptx": "ours"})
        (tmp_path / "slides.pptx").write_text(edit)
    publish(tmp_path, {"slides.pptx": "ours"})
    kept = {"slides.kept-1.pptx": "first edit", "slides.kept-2.pptx": "second edit"}
    assert contents(tmp_path) == {"slides.pptx": "ours", **kept}


def test_corrected_captions_stay_until_ours_change(tmp_path):
    publish(tmp_path, {"lecture.srt": "ours"})
    (tmp_path / "lecture.srt").write_text("corrected")
    assert publish(tmp_path, {"lecture.srt": "ours"}) == []
    with open_outputs(tmp_path) as outputs:
        outputs.stage("lecture.srt", "newer code, and the same captions").write_text("ours")
        outputs.publish()
    assert contents(tmp_path) == {"lecture.srt": "corrected"}
    publish(tmp_path, {"lecture.srt": "reworded"})
    assert contents(tmp_path) == {"lecture.srt": "reworded", "lecture.kept-1.srt": "corrected"}


@pytest.mark.parametrize("renamed", [False, True])
@pytest.mark.parametrize("wanted", ["old", "new"])
def test_captions_of_an_interrupted_render_are_not_taken_for_corrections(tmp_path, renamed, wanted):
    def interrupted(source, target):
        if renamed or target.name != "lecture.srt":
            REPLACE(source, target)
        if target.name == "lecture.srt":
            raise KeyboardInterrupt

    publish(tmp_path, {"lecture.srt": "old"})
    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", interrupted)
        publish(tmp_path, {"lecture.srt": "new"})
    publish(tmp_path, {"lecture.srt": wanted})
    assert contents(tmp_path)["lecture.srt"] == wanted


def test_a_video_open_in_a_player_on_simulated_windows_changes_nothing(tmp_path, monkeypatch):
    def as_on_windows(source, target):
        if "lecture.mp4" in (source.name, target.name):
            raise PermissionError(13, "Access is denied")
        REPLACE(source, target)

    old = dict.fromkeys(["lecture.srt", "lecture.mp4", "manifest.json"], "old")
    publish(tmp_path, old)
    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr(Path, "rename", as_on_windows)
    with pytest.raises(BuildError, match=r"lecture\.mp4.*close"):
        publish(tmp_path, dict.fromkeys(old, "new"))
    assert contents(tmp_path) == old


def test_exports_are_out_of_date_from_a_new_render_until_they_are_made_again(project):
    note, description = project.out / "OUT-OF-DATE.txt", project.out / "youtube/description.txt"
    project.run("export", "youtube", "talk.yaml", "--jobs", 1)
    assert "out of date" not in project.render().stderr
    project.edit("title: Bars & spots", "title: Spots & bars")
    assert "youtube" in project.render().stderr
    assert note.read_text().splitlines()[1:] == ["youtube"]
    description.write_text("mine")
    assert "description.kept-1.txt" in project.run("export", "youtube", "talk.yaml", "--jobs", 1).stderr
    assert description.with_name("description.kept-1.txt").read_text() == "mine"
    assert not note.exists()
