import shutil
import sys
from pathlib import Path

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


def test_a_linked_project_is_the_lecture_with_no_copy_of_it(tmp_path):
    assert run_cli("init", "--linked", tmp_path).exit_code == 0
    assert [path.name for path in tmp_path.rglob("*.yaml")] == ["lecture.yaml"]
    linked, packaged = (run_cli("script", path) for path in (tmp_path, packaged_storyboard()))
    assert (linked.exit_code, linked.stdout) == (0, packaged.stdout)


@pytest.fixture
def package(tmp_path, monkeypatch):
    folder = tmp_path / "package"
    write(folder / "lecture.yaml", "- c/1.yaml\n- c/2.yaml\n")
    for name in ("c/1.yaml", "c/2.yaml", "hardware/card.yaml", "starter.yaml", "schema/storyboard.json"):
        write(folder / name, f"old {name}\n")
    monkeypatch.setattr("gpulecture.cli.init.packaged_storyboard", lambda: folder)
    monkeypatch.chdir(tmp_path)
    return folder


def test_an_update_replaces_only_unedited_copies(package):
    run_cli("init")
    project = Path("storyboard")
    write(project / "c/1.yaml", "mine")
    (project / "c/2.yaml").write_bytes(b"old c/2.yaml\r\n")
    (project / "hardware/card.yaml").unlink()
    write(package / "lecture.yaml", "- c/1.yaml\n- c/2.yaml\n- c/3.yaml\n")
    for version in ("new", "newer"):
        for name in ("c/1.yaml", "c/2.yaml", "c/3.yaml", "hardware/card.yaml"):
            write(package / name, version)
        assert "): 1\n  c/1.yaml" in run_cli("init", "--update").stdout
        assert [(project / f"c/{n}.yaml").read_text() for n in (1, 2, 3)] == ["mine", version, version]
    assert not (project / "hardware/card.yaml").exists()


def test_an_update_never_drops_an_edited_chapter_from_the_lecture(package):
    run_cli("init")
    write(Path("storyboard/c/1.yaml"), "mine")
    write(package / "lecture.yaml", "- c/2.yaml\n")
    assert "would leave out your c/1.yaml" in run_cli("init", "--update").stdout
    assert "c/1.yaml" in Path("storyboard/lecture.yaml").read_text()


def test_a_starter_stays_a_starter(package):
    run_cli("init", "--starter")
    write(package / "starter.yaml", "new starter")
    run_cli("init", "--update")
    assert contents(Path("storyboard")) == {Path("lecture.yaml"): b"new starter"}


def test_the_first_releases_copies_are_known_without_a_record(tmp_path):
    project = shutil.copytree(
        Path(__file__).parents[1] / "data/release-0.1.0/storyboard", tmp_path / "storyboard"
    )
    write(project / "themes/dark.yaml", "colors: {lanes: '#123456'}")
    assert "): 1\n  themes/dark.yaml" in run_cli("init", "--update", tmp_path).stdout
    now, packaged = contents(project), contents(packaged_storyboard())
    assert [name for name in now if now[name] != packaged.get(name, now[name])] == [Path("themes/dark.yaml")]
    assert run_cli("script", tmp_path).exit_code == 0


def test_there_must_be_a_project_to_update(tmp_path):
    result = run_cli("init", "--update", tmp_path)
    assert (result.exit_code, "no project" in result.stderr, list(tmp_path.iterdir())) == (2, True, [])


def test_an_update_brings_a_new_chapters_launch_with_its_kernel_and_trace(package):
    run_cli("init")
    write(package / "lecture.yaml", "- c/1.yaml\n- c/2.yaml\n- c/3.yaml\n")
    write(package / "c/3.yaml", "with: {launch: k/add.yaml}\n")
    kernels = ["k/add.py", "k/add.timings.json", "k/add.trace", "k/add.yaml"]
    for name in (*kernels, "unlisted/other.py"):
        write(package / name, name)
    run_cli("init", "--update")
    assert all(Path("storyboard", name).is_file() for name in kernels)
    assert not Path("storyboard/unlisted").exists()
