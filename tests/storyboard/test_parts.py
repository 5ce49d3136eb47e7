import json

import pytest

from gpulecture.problems import InputError
from gpulecture.render.stamps import chapter_stamp
from gpulecture.storyboard.files_read import files_read
from gpulecture.storyboard.loading import load_script
from gpulecture.storyboard.paths import packaged_storyboard
from support.storyboards import errors_of, run_cli, write

pytestmark = pytest.mark.usefixtures("tiny_scene")


def chapter(name):
    return f"{{id: {name}, title: T, scene: tiny, beats: [say: Hello.]}}"


def storyboard(folder, *items):
    return write(folder / "talk.yaml", "title: A\nchapters:\n" + "".join(f"  - {item}\n" for item in items))


def test_a_part_holds_the_chapters_up_to_the_next(tmp_path):
    a, b, c, d = map(chapter, "abcd")
    path = storyboard(tmp_path, a, "Part: The ${gpu.short_name}", b, c, "part: End", d)
    listed = json.loads(run_cli("script", path, "--json").stdout)["chapters"]
    assert [(each["number"], each["part"]) for each in listed] == [
        (1, ""),
        (2, "The H100"),
        (3, "The H100"),
        (4, "End"),
    ]
    assert run_cli("script", path).stdout.count("The H100\n========\n\n2. T") == 1
    assert load_script(path, chapters=["c"]).chapters[0].part == "The H100"


def test_renaming_a_part_outdates_a_render(tmp_path):
    scripts = [load_script(storyboard(tmp_path, f"part: {name}", chapter("a"))) for name in "XY"]
    assert chapter_stamp(scripts[0].chapters[0]) != chapter_stamp(scripts[1].chapters[0])


def test_diff_names_a_changed_part(tmp_path):
    paths = [storyboard(tmp_path / name, f"part: {name}", chapter("a")) for name in "XY"]
    [change] = json.loads(run_cli("diff", *paths, "--no-pictures", "--json").stdout)["chapters"]
    assert change["what"] == ["part"]


def test_a_misplaced_part_is_pointed_out(tmp_path):
    [(line, message)] = errors_of(storyboard(tmp_path, "{part: X, id: a}", chapter("b")))
    assert (line, "item of its own" in message) == (3, True)
    [warning] = load_script(storyboard(tmp_path, chapter("a"), "part: X")).problems
    assert (warning.place.line, "no chapters" in warning.message) == (4, True)


def test_the_files_read_are_known_even_when_loading_fails(tmp_path):
    path, own = storyboard(tmp_path, "one.yaml"), write(tmp_path / "one.yaml", chapter("a"))
    unread = write(tmp_path / "other.yaml", chapter("b"))
    files = load_script(path).files
    assert {path, own, packaged_storyboard() / "hardware/h100-sxm.yaml"} <= files
    assert unread not in files
    write(own, "id: [")
    with files_read() as files, pytest.raises(InputError):
        load_script(path)
    assert {path, own} <= files
