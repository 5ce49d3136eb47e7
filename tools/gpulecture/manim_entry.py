"""Any chapter as a plain Manim scene, silent and timed by estimate.

    GPULECTURE_CHAPTER=roofline manim render -ql tools/gpulecture/manim_entry.py

GPULECTURE_STORYBOARD, GPULECTURE_GPU and GPULECTURE_SCENES stand for STORYBOARD, `--gpu` and `--scenes`.
"""

import os
from pathlib import Path

from gpulecture.cli.reporting import BAD_INPUT, print_problems, stop_on_errors
from gpulecture.problems import InputError, Place, Problem
from gpulecture.render.timeline import estimate_chapter
from gpulecture.storyboard.kinds import load_environment_scenes
from gpulecture.storyboard.loading import load_script
from gpuscenes.chapter.clips import scene_class, survey
from gpuscenes.engine.recording import configured_fps


def _chosen_chapter() -> type:
    name, storyboard = os.environ.get("GPULECTURE_CHAPTER"), os.environ.get("GPULECTURE_STORYBOARD")
    if not name:
        raise InputError(Problem(Place("GPULECTURE_CHAPTER"), "Set this to the id of the chapter to draw."))
    load_environment_scenes()
    path = Path(storyboard) if storyboard else None
    script = load_script(path, gpu=os.environ.get("GPULECTURE_GPU"), settings=(), chapters=[name])
    stop_on_errors(script.problems)
    (chapter,) = script.chapters
    timed = estimate_chapter(script, chapter, survey(chapter.spec), configured_fps())
    scene = scene_class(chapter.spec, [beat.take for beat in timed.beats])
    scene.__module__ = __name__  # Manim offers only the scenes that a file defines.
    return scene


try:
    Chapter = _chosen_chapter()
except InputError as error:
    print_problems(error.problems)
    raise SystemExit(BAD_INPUT) from None
