"""A script that plays every step of some scene kinds, for looking at them with no storyboard."""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path

from gpulecture.problems import InputError, Place, Problem
from gpulecture.storyboard.kinds import read_kind
from gpulecture.storyboard.loading import load_script
from gpulecture.storyboard.script import Script
from gpulecture.storyboard.yaml.nodes import Scalar
from gpulecture.storyboard.yaml.reader import Reader
from gpuscenes.kind import SceneKind

FLAG = Place("--scene")


def sample_script(kinds: Sequence[str], *, gpu: str | None = None, settings: Sequence[str] = ()) -> Script:
    """A chapter for each kind, with its default parameters. A step's words are its description."""
    reader = Reader()
    found = dict(read_kind(reader, Scalar(typed, FLAG)) for typed in kinds)
    reader.raise_errors()
    chapters = [_chapter(name, kind) for name, kind in found.items() if name and kind]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scenes.yaml")
        path.write_text(json.dumps({"title": "Scenes", "chapters": chapters}, ensure_ascii=False), "utf-8")
        try:
            return load_script(path, gpu=gpu, settings=settings)
        except InputError as error:
            raise InputError(*without_file(error.problems)) from None


def without_file(problems: Sequence[Problem]) -> list[Problem]:
    """The errors, placed at the flag where they lay in the script's own file. Its words are no narration."""
    return [
        Problem(FLAG, each.message) if Path(each.place.file).name == "scenes.yaml" else each
        for each in problems
        if each.severity == "error"
    ]


def _chapter(name: str, kind: SceneKind) -> dict[str, object]:
    beats = [
        {"say": _literal(step.description or step.name), "show": step.name, "when": step.only_when or "true"}
        for step in kind.steps
    ]
    return {"id": name, "title": name, "scene": name, "beats": beats or [{"say": _literal(kind.description)}]}


def _literal(text: str) -> str:
    return text.replace("${", "$${")
