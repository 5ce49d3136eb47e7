"""Follows docs/tutorial.md in an empty folder: every command, every edit and every line of output."""

import json
import re
import shlex
from pathlib import Path

import pytest

from support.previews import Preview, beats_of
from support.storyboards import run_cli

TUTORIAL = (Path(__file__).parents[2] / "docs/tutorial.md").read_text("utf-8")
PACKAGED, OWN = TUTORIAL.split("## A video of your own")
STORYBOARD = Path("storyboard/lecture.yaml")


def apply_edit(block):
    lines = block.splitlines(keepends=True)
    old, new = ("".join(line[1:] for line in lines if line[0] != mark) for mark in "+-")
    text = STORYBOARD.read_text("utf-8")
    assert text.count(old) == 1, old
    STORYBOARD.write_text(text.replace(old, new), "utf-8")


def shows(page, output):
    """A line of `...` stands for any lines, and `...` within a line for the rest of it."""
    lines = [
        r"(?:.*\n)*?" if line == "..." else re.escape(line).replace(r"\.\.\.", ".*") + r"\n"
        for line in page.splitlines()
    ]
    return re.fullmatch("".join(lines), output) is not None


def previewed(arguments):
    """What the command prints, once it has drawn a frame. The usual port may be taken."""
    with Preview(Path.cwd(), *arguments) as preview:
        state = preview.until(lambda state: any(beat["frame"] for beat in beats_of(state, "die")))
        assert not state["problems"]
    return preview.address.replace(str(preview.port), "8765") + "\n"


def run_commands(block):
    for command, page in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        program, name, *arguments = shlex.split(command)
        assert program == "gpulecture"
        if name == "preview":
            output = previewed(arguments)
        else:
            result = run_cli(name, *arguments)
            failing = ": error: " in page
            assert result.exit_code == (2 if failing else 0), result.output
            output = result.output if failing else result.stdout
        assert shows(page, output), f"$ {command}\n{output}"


def follow(text):
    """A block that is no command or edit is saved as the file that the words before it name last."""
    for words, language, block in re.findall(r"(.*?)^```(\w*)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        if act := {"console": run_commands, "diff": apply_edit}.get(language):
            act(block)
        else:
            path = Path(re.findall(r"as `(.*?)`", words)[-1])
            path.parent.mkdir(exist_ok=True)
            path.write_text(block, "utf-8")


@pytest.mark.parametrize(
    ("page", "alike"), [("a\n...\nd ...", True), ("...\nb\n...", True), ("a\nc\n...", False), ("a\nb", False)]
)
def test_output_is_compared_line_by_line(page, alike):
    assert shows(page, "a\nb\nc\nd e\n") is alike


def test_the_tutorial_works_as_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    follow(PACKAGED)

    out = tmp_path / "renders/lecture"
    manifest = json.loads((out / "manifest.json").read_bytes())
    assert [chapter["id"] for chapter in manifest["chapters"]] == ["die", "roofline", "strides"]
    for name in ("lecture.srt", "site/index.html"):
        assert "Most of them are switched on" in (out / name).read_text("utf-8")
    assert all((out / name).stat().st_size > 10_000 for name in ("lecture.mp4", "slides.pptx", "notes.pdf"))


def test_a_creator_makes_a_video_of_their_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    follow(OWN)
    assert (tmp_path / "renders/talk/lecture.mp4").stat().st_size > 10_000
    assert "at least 239 µs" in " ".join((tmp_path / "renders/talk/lecture.srt").read_text("utf-8").split())
