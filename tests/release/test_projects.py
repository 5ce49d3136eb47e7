"""A project that a release's `init` wrote, with its own hardware, measurements and themes, still works."""

import json
from pathlib import Path

import pytest
import yaml
from pydantic import TypeAdapter

from gpulecture.render.manifest import Manifest
from gpulecture.storyboard.loading import load_script
from support.public_names import key_paths, use_project
from support.storyboards import run_cli
from support.videos import frame_hashes

RELEASES = sorted((Path(__file__).parents[1] / "data").glob("release-*"))
LECTURES = ["lecture", "tour", "track", "interview", "weights"]
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def errors(problems):
    return [problem for problem in problems if problem.severity == "error"]


def test_it_renders_and_every_json_key_stays(release, tmp_path):
    printed = use_project(release, tmp_path)
    stored = json.loads((release / "names.json").read_bytes())["json"]
    lost = [(name, set(keys) - key_paths(printed[name])) for name, keys in stored.items()]
    assert [each for each in lost if each[1]] == []

    def beats(manifest):
        read = TypeAdapter(Manifest).validate_python(manifest)
        return [(chapter.id, beat.text, beat.step) for chapter in read.chapters for beat in chapter.beats]

    manifest = printed["manifest.json"]
    assert beats(manifest) == beats(json.loads((release / "manifest.json").read_bytes()))
    assert len(frame_hashes(tmp_path / "renders/starter/lecture.mp4")) == manifest["frames"]


def test_its_cards_and_measurements_load(release):
    folder = release / "storyboard"
    for card in folder.glob("hardware/*.yaml"):
        script = load_script(folder / "starter.yaml", gpu=card.stem)
        assert script.problems == ()
        measured = script.chapters[0].spec.model.gpu.measured
        assert measured.has_matmul == (folder / "measurements" / card.name).exists()


@pytest.mark.parametrize("lecture", LECTURES)
def test_its_lectures_open_whole(release, lecture):
    path = release / "storyboard" / f"{lecture}.yaml"
    script = load_script(path, labs=True)
    assert errors(script.problems) == []
    assert len(script.chapters) == len(yaml.safe_load(path.read_bytes())["chapters"])


@pytest.mark.sweep
@pytest.mark.parametrize("lecture", LECTURES)
def test_its_lectures_check_with_no_error(release, lecture):
    result = run_cli("check", release / "storyboard" / f"{lecture}.yaml", "--jobs", 1)
    assert result.exit_code == 0, result.stderr
