"""`check` and `sheet`, and the same findings in `render`."""

import re

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from support.projects import Project

BLUE = (0x4D, 0xA3, 0xFF)
FLAWED = """\
title: Flawed
chapters:
  - id: bars
    title: Bars
    scene: bar
    beats:
      - say: Here is a bar.
        show: bar
        claim: gpu.sms < 3
      - say: Two labels collide.
        show: collide
"""
FLAWED += "      - say: Nothing happens here at all.\n" * 11
CRASHING = """\
title: Crashing
chapters:
  - id: bars
    title: Bars
    scene: bar
    beats:
      - {say: Here is a bar., show: bar}
      - {say: Now a bug., show: crash}
"""


@pytest.fixture(scope="module")
def flawed(tmp_path_factory, packages):
    project = Project(tmp_path_factory.mktemp("flawed"), packages).write(FLAWED)
    project.problems = project.run("check", "talk.yaml", "--json", status=2).json["problems"]
    return project


def test_a_clean_storyboard_gets_a_summary_from_cached_surveys(project):
    result = project.run("check", "talk.yaml")
    assert result.stderr == ""
    seconds = project.manifest["frames"] / 15
    found = re.fullmatch(r"2 chapters, 4 beats, 16 words, about 00:(\d\d), (\d\d)% speech\n", result.stdout)
    assert int(found[1]) == pytest.approx(seconds, abs=1.3)
    table = project.run("check", "talk.yaml", "--chapter", "spots").stdout.splitlines()
    assert [line.split()[:3] for line in table[:2]] == [["Chapter", "Beats", "Words"], ["spots", "1", "3"]]


def test_layout_and_pacing_are_examined_though_a_claim_failed(flawed):
    claim, overlap, still, few = flawed.problems
    places = [(each["severity"], each["file"], each["line"]) for each in (overlap, still, few)]
    assert places == [("error", "talk.yaml", 10), ("warning", "talk.yaml", 10), ("warning", "talk.yaml", 3)]
    assert "gpu.sms < 3" in claim["message"]
    assert re.search(r"beat 2 \(`collide`\) of chapter `bars`.*\[.*overlap.*\]", overlap["message"])
    assert "into beat 13" in still["message"]
    assert "Only 2 of the 13 beats" in few["message"]


def test_no_layout_plays_no_scene(flawed):
    result = flawed.run("check", "talk.yaml", "--json", "--no-layout", status=2)
    assert result.json["problems"] == [flawed.problems[0], flawed.problems[3]]


def test_render_stops_on_the_same_findings_before_drawing(flawed):
    assert flawed.render(status=2).json["problems"] == flawed.problems
    assert flawed.entries("clips") == []
    assert not (flawed.out / "lecture.mp4").exists()


def test_sheet_draws_despite_findings_and_splits_pages(flawed):
    folder = flawed.out / "sheets"
    folder.mkdir(parents=True)
    for name in ("01-bars-page3.png", "notes.png"):
        (folder / name).touch()
    result = flawed.run("sheet", "talk.yaml", "--frames", "--moves")
    assert "gpu.sms < 3" in result.stderr
    assert "overlap" in result.stderr
    written = {(flawed.folder / line) for line in result.stdout.splitlines()}
    frames = [f"01-bars-beat{number:02}.png" for number in range(1, 14)]
    assert {path.name for path in written} == {
        "01-bars.png",
        "01-bars-page2.png",
        "01-bars-moves.png",
        *frames,
    }
    assert set(folder.iterdir()) == {*written, folder / "notes.png"}
    assert Image.open(folder / frames[0]).size == (1920, 1080)
    for name, beats in (("01-bars.png", 9), ("01-bars-page2.png", 4)):
        _, bars = ndimage.label(np.abs(np.asarray(Image.open(folder / name), int) - BLUE).max(axis=2) < 25)
        assert bars == beats


def test_a_crash_is_status_1_and_sheet_shows_the_beats_before_it(project):
    project.write(CRASHING)
    (problem,) = project.render(status=1).json["problems"]
    assert problem["line"] == 8
    assert "beat 2 (`crash`) of chapter `bars`: ZeroDivisionError: a planted bug" in problem["message"]
    result = project.run("sheet", "talk.yaml", status=1)
    assert result.stderr.count("a planted bug") == 1
    assert (project.folder / result.stdout.strip()).name == "01-bars.png"
