"""`gpulecture diff`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from gpulecture.cli.options import AsJson, Gpu, Jobs, SceneFiles, Settings, Storyboard
from gpulecture.cli.reporting import print_json, print_problems, problems_json
from gpulecture.problems import InputError, Place, Problem

Other = Annotated[
    Path | None,
    typer.Argument(
        metavar="[OTHER]",
        readable=False,
        show_default=False,
        help="The changed storyboard, if it is another.",
    ),
]
NoPictures = Annotated[bool, typer.Option("--no-pictures", help="Compare the words only, and play no scene.")]


def diff(
    storyboard: Storyboard = None,
    other: Other = None,
    gpu: Gpu = None,
    settings: Settings = None,
    scene_files: SceneFiles = None,
    no_pictures: NoPictures = False,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """List the figures, sentences, claims and chapters that an edit changes.

    Compares STORYBOARD with OTHER, or with itself. --gpu and --set apply to the second only.
    """
    from gpulecture.diff.comparing import common_chapters, compare
    from gpulecture.diff.pictures import picture_changes
    from gpulecture.diff.report import report
    from gpulecture.jobs.pool import Pool
    from gpulecture.jobs.runner import open_runner
    from gpulecture.storyboard.loading import load_script

    if other is None and gpu is None and not settings:
        message = "There is nothing to compare with. Name a second storyboard, or use `--gpu` or `--set`."
        raise InputError(Problem(Place("diff"), message))
    scripts, mistakes = [], list[Problem]()
    for path, card, figures in ((storyboard, None, None), (other or storyboard, gpu, settings)):
        try:
            scripts.append(load_script(path, gpu=card, settings=figures or ()))
        except InputError as error:
            mistakes += error.problems
    if mistakes:
        raise InputError(*dict.fromkeys(mistakes))
    before, after = scripts
    with Pool(jobs) as pool, open_runner(pool) as runner:
        pictures, failures = picture_changes([] if no_pictures else common_chapters(before, after), runner)
    found = compare(before, after, pictures)
    known = {problem.message for problem in before.problems}
    problems = [each for each in after.problems if each.severity == "warning" and each.message not in known]
    problems += failures
    print_problems(problems)
    if as_json:
        print_json(asdict(found) | problems_json(problems))
    else:
        print(report(found))
        if no_pictures:
            print("Pictures were not compared.")
