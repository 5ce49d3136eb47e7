"""Runs every example of docs/writing-scenes.md and docs/widgets.md."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

from gpulecture.reference.python_api import public_names
from gpulecture.storyboard.kinds import load_scene_files
from gpulecture.storyboard.loading import load_script
from gpuscenes.chapter.clips import survey
from gpuscenes.chapter.registry import packaged_kinds
from gpuscenes.kit import box_of
from support.stages import played, seen
from support.storyboards import run_cli

ROOT = Path(__file__).parents[2]


@pytest.fixture
def saved(tmp_path, guide, monkeypatch):
    for name, text in re.findall(r"`([\w.]+)`:\n\n```\w+\n(.*?)```", guide, re.DOTALL):
        (tmp_path / name).write_text(text, "utf-8")
    monkeypatch.chdir(tmp_path)
    yield tmp_path
    load_scene_files([])


def test_the_first_example_follows_its_commands(saved, guide):
    commands = re.search(r"```sh\n(.*?)```", guide, re.DOTALL)[1].splitlines()
    results = [run_cli(*shlex.split(line)[1:]) for line in commands]
    assert [result.exit_code for result in results] == [0] * 4, [result.stderr for result in results]
    assert [result.stderr for result in results[:3] if "warning" in result.stderr] == []
    assert "Reading them once takes 20 ms." in results[0].stdout  # 67 GB at 3.35 TB/s
    assert (saved / "renders/talk/lecture.mp4").stat().st_size
    load_scene_files([saved / "read_time.py"])
    memory, link = played(load_script(saved / "talk.yaml").chapters[0].spec).race.bars.bars
    assert box_of(link.fill).width / box_of(memory.fill).width == pytest.approx(3352 / 63, rel=0.01)


def test_the_second_example_pushes_in_on_its_knee(saved):
    load_scene_files([saved / "amdahl.py"])
    spec = load_script(saved / "amdahl.yaml").chapters[0].spec
    beats = survey(spec)
    assert [finding for beat in beats for finding in beat.findings] == []
    assert beats[-1].look.hero == "7.8×"  # 1 / (0.1 + 0.9 / 32)
    stage = played(spec)
    assert box_of(seen(stage, stage.law.point)).width > 1.5 * box_of(stage.law.point).width


def test_the_examples_import_only_public_names(guide):
    pages = guide + (ROOT / "docs/widgets.md").read_text("utf-8")
    imports = re.findall(r"^from (gpu\S+) import (\([^)]*\)|.*)", pages, re.MULTILINE)
    assert (
        set()
        < {(module, name) for module, names in imports for name in re.findall(r"\w+", names)}
        <= set(public_names())
    )


def test_each_widgets_example_plays_cleanly_and_each_picture_is_there():
    examples = runpy.run_path(ROOT / "tools/doc_pictures.py")["widget_examples"]
    findings = {name: survey(spec)[0].findings for name, spec in examples()}
    assert findings == {path.stem: () for path in ROOT.glob("docs/pictures/*.webp")}
    assert {path.stem for path in ROOT.glob("docs/pictures/kinds/*")} == set(packaged_kinds())
