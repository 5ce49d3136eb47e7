"""A creator's own kind: as a file and installed, sound and broken."""

import json
import re
import subprocess
import sys
import tomllib

import numpy as np
import pytest
import typer.main

from gpulecture.cli.app import app
from gpulecture.jobs.code_digests import clip_code, survey_code
from gpulecture.storyboard.kinds import load_scene_files
from gpuscenes.chapter.registry import kind_packages
from support.storyboards import run_cli, write
from support.videos import frame_at


def test_a_kind_written_for_the_first_release(desk, monkeypatch):
    monkeypatch.chdir(desk.folder)
    commands = ["script"], ["check"], ["render", "--quality", "draft", "--voice", "none"]
    script, check, render = (
        run_cli(*command, "talk.yaml", "--scenes", "read_time.py") for command in commands
    )
    assert (script.exit_code, check.exit_code, render.exit_code) == (0, 0, 0), check.stderr + render.stderr
    assert "Reading them once takes 20 ms." in script.stdout  # 67 GB at 3.35 TB/s
    assert "warning" not in check.stderr
    first, second = desk.manifest["chapters"][0]["beats"]

    def blue_share(frame):
        row = frame_at(desk.out / "lecture.mp4", frame)[230].astype(int)
        return np.mean(row[:, 2] - row[:, 0] > 100)

    assert blue_share(first["frames"] - 1) == 0
    assert blue_share(second["start_frame"] + second["frames"] - 8) > 1090 / 1920


def test_every_command_that_reads_a_storyboard_takes_the_flag():
    for name, command in typer.main.get_command(app).commands.items():
        parameters = {parameter.name for parameter in command.params}
        assert "scene_files" in parameters or not (
            "storyboard" in parameters or name in ("scenes", "export")
        ), name


@pytest.mark.parametrize("named", ["read-time", "read_time.py", "./read_time"])
def test_a_storyboard_cannot_make_a_file_run(desk, monkeypatch, named):
    monkeypatch.chdir(desk.folder)
    monkeypatch.syspath_prepend(desk.folder)
    monkeypatch.setenv("GPULECTURE_SCENES", "read_time.py")
    write(desk.folder / "read_time.py", "open('ran', 'w')")
    desk.edit("scene: read-time", f"scene: {named}")
    result = run_cli("check", "talk.yaml", "--no-layout")
    assert result.exit_code == 2 and "`--scenes FILE`" in result.stderr
    assert not (desk.folder / "ran").exists()


def test_an_edit_changes_that_kinds_keys_alone(desk):
    file = desk.folder / "read_time.py"
    keys = []
    for _ in range(2):
        load_scene_files([file])
        keys.append((survey_code("read-time"), clip_code("read-time"), clip_code("roofline")))
        file.write_text(file.read_text().replace("1100", "1000"))
    load_scene_files([])
    assert [before == after for before, after in zip(*keys, strict=True)] == [False, False, True]
    assert "read-time" not in kind_packages()


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("import Field", "import Field,, x", "read_time.py:3: error: .* SyntaxError"),
        ("import Field", "import Feld", "read_time.py:3: error: .* ImportError"),
        ("KIND =", "kind =", "needs `KIND"),
        ("class Drawing", "class Picture", "needs `class Drawing"),
        ("def read(", "def fill(", "step `read`, but `Drawing` has no method"),
        ('Step("read"', 'Step("play"', "hide a method of the stage"),
    ],
)
def test_a_faulty_file_is_explained(desk, old, new, complaint):
    file = desk.folder / "read_time.py"
    file.write_text(file.read_text().replace(old, new))
    result = run_cli("script", desk.storyboard, "--scenes", file)
    assert result.exit_code == 2 and re.search(complaint, result.stderr), result.stderr


def test_a_failing_step_is_placed_in_the_file(desk, tmp_path):
    file = desk.folder / "read_time.py"
    source = file.read_text()
    line = source[: source.index("self.bar = Meter")].count("\n") + 1
    file.write_text(source.replace("self.theme.off_chip", '"blue"'))
    result = run_cli("sheet", desk.storyboard, "--scenes", file, "--out", tmp_path / "sheets")
    assert result.exit_code == 1 and f"(read_time.py:{line} > " in result.stderr


def test_unfit_names_are_all_reported(desk):
    flags = [part for name in ("roofline.py", "absent.py", "talk.yaml") for part in ("--scenes", name)]
    stderr = run_cli("script", desk.storyboard, *flags).stderr
    assert all(cause in stderr for cause in ("is a packaged kind", "Cannot read", "takes a Python file"))


def test_an_installed_kind_needs_no_flag(desk, blocks):
    """The metadata is laid out as an installer would, beside a broken kind that nothing asks for."""
    [(group, points)] = tomllib.loads(blocks["toml"])["project"]["entry-points"].items()
    lines = [f"[{group}]", "broken = no_such_module", *(f"{name} = {to}" for name, to in points.items())]
    write(desk.packages / "read_time-1.0.dist-info/entry_points.txt", "\n".join(lines))
    write(desk.packages / "read_time-1.0.dist-info/METADATA", "Name: read-time\nVersion: 1.0\n")
    (desk.folder / "read_time.py").rename(desk.packages / "read_time.py")
    assert "Reading them once takes 20 ms." in desk.run("script", "talk.yaml").stdout


def test_a_librarys_log_stays_out_of_the_json_once_a_scene_file_has_imported_manim(tmp_path):
    """As the hub's client logs, when the first render downloads the voice."""
    write(
        tmp_path / "chatty.py",
        """
        import atexit, logging
        from gpuscenes.kind import Parameters, SceneData, SceneKind, Step
        from gpuscenes.kit import Stage

        atexit.register(logging.getLogger("httpx").info, "HTTP Request")
        KIND = SceneKind("Chatty.", Parameters, SceneData, (Step("wait_here", "Nothing."),))

        class Drawing(Stage):
            def wait_here(self): ...
        """,
    )
    command = [sys.executable, "-m", "gpulecture", "scenes", "chatty", "--scenes", "chatty.py", "--json"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    assert [kind["name"] for kind in json.loads(result.stdout)] == ["chatty"]
