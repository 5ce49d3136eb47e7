"""`gpulecture check`."""

from dataclasses import replace
from typing import Annotated

import typer

from gpulecture.cli.options import AsJson, Chapters, Gpu, Jobs, SceneFiles, Settings, Storyboard
from gpulecture.cli.reporting import BAD_INPUT, FAILED, print_json, print_problems, problems_json

NoLayout = Annotated[bool, typer.Option("--no-layout", help="Check the words only, and play no scene.")]
Style = Annotated[bool, typer.Option("--style", help="Also warn where the house style is not kept.")]


def check(
    storyboard: Storyboard = None,
    chapter: Chapters = None,
    no_layout: NoLayout = False,
    gpu: Gpu = None,
    settings: Settings = None,
    scene_files: SceneFiles = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
    style: Style = False,
) -> None:
    """Check claims, layout and pacing, without drawing any video."""
    from gpulecture.check.review import REVIEW_FPS, review, review_words
    from gpulecture.check.style import style_problems
    from gpulecture.check.summary import length_table, summary_line
    from gpulecture.jobs.pool import Pool
    from gpulecture.jobs.runner import open_runner
    from gpulecture.storyboard.loading import load_script

    script = load_script(storyboard, gpu=gpu, settings=settings or (), chapters=chapter or (), labs=True)
    if no_layout:
        found = review_words(script)
    else:
        with Pool(jobs) as pool, open_runner(pool) as runner:
            found = review(script, runner)
    if style:
        found = replace(found, problems=(*found.problems, *style_problems(found.chapters)))
    if as_json:
        print_json(problems_json(found.problems))
    else:
        print_problems(found.problems)
        if chapter:
            print(length_table(found.chapters, REVIEW_FPS))
        print(summary_line(found.chapters, REVIEW_FPS))
    if any(problem.severity == "error" for problem in found.problems):
        raise typer.Exit(FAILED if found.crashed else BAD_INPUT)
