"""Storyboards that users stored with a release still open, whole."""

import re
from pathlib import Path

import pytest
import yaml

from gpulecture.storyboard.loading import load_script
from gpuscenes.chapter.registry import kind_packages

STORED = sorted((Path(__file__).parents[1] / "data").glob("format-*/*.yaml"))


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.name)
def test_every_chapter_beat_and_lab_is_still_there(path):
    written = yaml.safe_load(path.read_bytes())["chapters"]
    script = load_script(path, labs=True)
    assert [problem for problem in script.problems if problem.severity == "error"] == []
    assert [chapter.id for chapter in script.chapters] == [chapter["id"] for chapter in written]
    for chapter, stored in zip(script.chapters, written, strict=True):
        # A board's `show:` names items, which one step brings on.
        always = {
            (beat["say"].strip(), "items" if stored["scene"] == "board" else beat["show"])
            for beat in stored["beats"]
            if "when" not in beat
        }
        assert always <= {(beat.template, beat.step) for beat in chapter.beats}, chapter.id
        assert (chapter.lab is not None) == ("lab" in stored)


def test_every_scene_kind_is_in_one():
    used = {
        kind for path in STORED for kind in re.findall(r"^    scene: (\S+)", path.read_text("utf-8"), re.M)
    }
    assert used == set(kind_packages()), "add a file for the new kinds beside the stored ones"
