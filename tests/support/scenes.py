"""Scene kinds on a stage, and the packaged chapters, for tests of what is drawn."""

import atexit
import re
import shutil
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

from gpulecture.storyboard.loading import load_script
from gpuscenes.chapter.player import rehearsal
from gpuscenes.chapter.registry import scene_kind
from gpuscenes.kinds.comparison import Comparison
from gpuscenes.parts.label import Label
from gpuscenes.parts.paint import leaves, rgba
from gpuscenes.spec import ChapterSpec
from support.hardware import model

STORYBOARD = Path(__file__).parents[2] / "storyboard"
LECTURES = sorted(path.name for path in STORYBOARD.glob("*.yaml") if path.stem != "pronunciations")
CHAPTER_FILES = sorted(
    str(path.relative_to(STORYBOARD))
    for path in STORYBOARD.glob("*/[0-9]*.yaml")
    if path.parent.name not in ("hardware", "measurements")
)


@cache
def _project():
    """A copy of the packaged folder, in which a chapter finds the files that it reads."""
    folder = tempfile.TemporaryDirectory()
    atexit.register(folder.cleanup)
    packaged = shutil.ignore_patterns("hardware", "measurements", "themes", "pronunciations.yaml")
    return shutil.copytree(STORYBOARD, Path(folder.name, "storyboard"), ignore=packaged)


def _own_numbers(chapter_file):
    """The `let:` of the storyboard that lists this chapter, as it is written."""
    texts = ((STORYBOARD / name).read_text("utf-8") for name in LECTURES)
    listing = next((text for text in texts if f"- {chapter_file}\n" in text), "")
    return "".join(re.findall(r"^let:.*\n(?:(?:[ #].*)?\n)*", listing, re.MULTILINE))


def script_of(chapter_file, gpu=None, settings=None, theme="dark", labs=False):
    """One packaged chapter, loaded alone."""
    path = _project() / "alone.yaml"
    head = f"format: 1\ntitle: Alone\ntheme: {theme}\n{_own_numbers(chapter_file)}"
    path.write_text(f"{head}chapters:\n  - {chapter_file}\n", "utf-8")
    return load_script(path, gpu=gpu, labs=labs, settings=[f"{k}={v}" for k, v in (settings or {}).items()])


@cache
def theme():
    return script_of("tour/6-roofline.yaml").chapters[0].spec.theme


def spec_of(kind, steps, gpu="h100-sxm", settings=None, **parameters):
    given = scene_kind(kind).parameters(**parameters)
    if isinstance(given, Comparison):
        given = given.loaded(model)
    return ChapterSpec(kind, "A title", model(gpu, settings), given, {}, theme(), tuple(steps))


def staged(kind, step, gpu="h100-sxm", settings=None, **parameters):
    """The drawing as it stands at the end of `step`."""
    player = rehearsal(spec_of(kind, [step], gpu, settings, **parameters))
    player.run_beat(0, player.stage.run_at_once)
    return player.stage


def texts(stage):
    return [leaf.text for leaf in stage.on_stage() if isinstance(leaf, Label)]


def shown(stage, things):
    """Those of `things` that are on stage."""
    drawn = set(stage.on_stage())
    return [thing for thing in things if drawn.intersection(leaves(thing))]


def filled_with(things, color):
    """The leaves of `things` whose fill has this colour."""
    return [
        leaf
        for leaf in leaves(things)
        if leaf.fill_rgbas[0, 3] and np.allclose(leaf.fill_rgbas[0, :3], rgba(color)[:3], atol=0.004)
    ]
