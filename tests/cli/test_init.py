import sys

import pytest

from gpulecture.cli.reporting import command_line
from gpulecture.storyboard.paths import packaged_storyboard
from support.storyboards import run_cli, write, write_storyboard


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.yaml")}


def test_it_copies_the_packaged_storyboard_into_the_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run_cli("init").exit_code == 0
    assert contents(tmp_path / "storyboard") == contents(packaged_storyboard()) != {}


def test_it_adds_what_is_missing_and_never_overwrites(tmp_path):
    folder = tmp_path / "my lecture"
    edited = write(folder / "storyboard/pronunciations.yaml", "mine")
    result = run_cli("init", folder)
    assert result.exit_code == 0
    assert "left as they are: 1" in result.stdout
    assert edited.read_text() == "mine"
    assert (folder / "storyboard/themes/dark.yaml").is_file()


def test_a_file_in_the_way_is_the_users_mistake(tmp_path):
    result = run_cli("init", write(tmp_path / "notes.txt", "mine"))
    assert result.exit_code == 2
    assert "Name another folder" in result.stderr


def test_the_starter_is_one_clean_storyboard_with_its_schema(tmp_path):
    assert run_cli("init", "--starter", tmp_path).exit_code == 0
    written = sorted(path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.*"))
    assert written == ["storyboard/lecture.yaml", "storyboard/schema/storyboard.json"]
    result = run_cli("check", tmp_path, "--no-layout")
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.startswith("2 chapters")


@pytest.mark.parametrize("flags", [(), ("--starter",)])
@pytest.mark.parametrize("name", ["lecture.yml", "Lecture.YAML"])
def test_a_lecture_under_another_spelling_is_already_there(tmp_path, monkeypatch, name, flags):
    monkeypatch.chdir(tmp_path)
    talk = write_storyboard(tmp_path / "storyboard", "- say: All mine.", scene="die")
    talk.rename(talk.with_name(name))
    result = run_cli("init", *flags)
    assert "left as they are: 1" in result.stdout and name in result.stdout
    assert [path.name for path in tmp_path.glob("storyboard/[lL]ecture.*")] == [name]
    for argument in ((), (".",), ("storyboard",)):
        assert "All mine." in run_cli("script", *argument).stdout


def test_so_is_any_file_that_is_read_for_its_name_alone(tmp_path):
    own = ["pronunciations.yml", "Themes/dark.yml", "hardware/H100-SXM.yaml", "measurements/h100-sxm.yml"]
    for name in (*own, "chapters/01-intro.yml"):
        write(tmp_path / "storyboard" / name, "mine")
    assert "left as they are: 4" in run_cli("init", tmp_path).stdout
    assert (tmp_path / "storyboard/Themes/light.yaml").is_file()
    assert (tmp_path / "storyboard/chapters/01-intro.yaml").is_file()  # The lecture names it in full.


@pytest.mark.parametrize(
    ("windows", "line"),
    [(False, r"check 'my talks\a.yaml' 'b\c.yaml'"), (True, r'check "my talks\a.yaml" b\c.yaml')],
)
def test_a_suggested_command_is_quoted_for_the_systems_shell(monkeypatch, windows, line):
    """Windows is simulated."""
    monkeypatch.setattr(sys, "platform", "win32" if windows else "linux")
    assert command_line("check", r"my talks\a.yaml", r"b\c.yaml") == line
