"""`gpulecture sheet`."""

from pathlib import Path
from typing import Annotated

import typer

from gpulecture.cli.options import Chapters, Gpu, Jobs, SceneFiles, Settings, Storyboard
from gpulecture.cli.reporting import FAILED, print_problems
from gpulecture.problems import InputError, Problem

Out = Annotated[
    Path | None,
    typer.Option(
        "--out", metavar="DIR", file_okay=False, help="By default renders/<storyboard name>/sheets."
    ),
]
Kinds = Annotated[
    list[str] | None,
    typer.Option(
        "--scene", metavar="KIND", help="Draw each step of this kind, with no storyboard. May be repeated."
    ),
]
Frames = Annotated[bool, typer.Option("--frames", help="Also write each beat's frame at 1920×1080.")]
Moves = Annotated[bool, typer.Option("--moves", help="Also write sheets of frames from the middle of moves.")]


def sheet(
    storyboard: Storyboard = None,
    chapter: Chapters = None,
    out: Out = None,
    frames: Frames = False,
    moves: Moves = False,
    gpu: Gpu = None,
    settings: Settings = None,
    scene_files: SceneFiles = None,
    jobs: Jobs = None,
    kinds: Kinds = None,
) -> None:
    """Draw contact sheets: each beat's frame with its words."""
    from gpulecture.check.review import review, scene_failure
    from gpulecture.check.sheets import SheetJob, write_sheets
    from gpulecture.jobs.executor import InProcess
    from gpulecture.jobs.pool import Pool
    from gpulecture.jobs.runner import open_runner
    from gpulecture.storyboard.loading import load_script
    from gpulecture.storyboard.samples import FLAG, sample_script, without_file

    if kinds and (storyboard or chapter):
        raise InputError(Problem(FLAG, "This takes no storyboard. For a chapter of one, use `--chapter ID`."))
    if kinds:
        script = sample_script(kinds, gpu=gpu, settings=settings or ())
    else:
        script = load_script(storyboard, gpu=gpu, settings=settings or (), chapters=chapter or ())
    with Pool(jobs) as pool, open_runner(pool if len(script.chapters) > 1 else InProcess()) as runner:
        found = review(script, runner)
        print_problems(without_file(found.problems) if kinds else found.problems)
        crashed = found.crashed
        sheets = [SheetJob(timed, frames, moves) for timed in found.chapters]
        folder = out or Path("renders", script.name, "sheets")
        for timed, paths, failure in write_sheets(sheets, folder, runner.executor):
            for path in paths:
                print(path)
            if failure and (problem := scene_failure(timed.chapter, failure)) not in found.problems:
                print_problems([problem])
                crashed = True
    if crashed:
        raise typer.Exit(FAILED)
