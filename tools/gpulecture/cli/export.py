"""`gpulecture export`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from gpulecture.cli.options import AsJson, Gpu, Jobs, SceneFiles, Settings
from gpulecture.cli.reporting import command_line, print_json, print_problems, problems_json, stop_on_errors
from gpulecture.problems import InputError, Place, Problem

# Labs are pages of the site, so either name writes both.
_FORMATS = {
    "site": ("site",),
    "labs": ("site",),
    "slides": ("slides",),
    "notes": ("notes",),
    "youtube": ("youtube",),
    "all": ("site", "slides", "notes", "youtube"),
}

Words = Annotated[
    list[str],
    typer.Argument(
        metavar="FORMAT... [STORYBOARD]",
        show_default=False,
        help=f"Any of {', '.join(_FORMATS)}; then a storyboard file, as for render.",
    ),
]
Out = Annotated[
    Path | None,
    typer.Option(
        "--out",
        metavar="DIR",
        file_okay=False,
        help="The render's folder, where exports go too. By default renders/<storyboard name>.",
    ),
]


def export(
    words: Words,
    out: Out = None,
    gpu: Gpu = None,
    settings: Settings = None,
    scene_files: SceneFiles = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Make a course site with labs, slides, notes or a YouTube description from a render."""
    from gpulecture.export.exporting import export_render
    from gpulecture.export.freshness import require_render
    from gpulecture.jobs.pool import Pool
    from gpulecture.jobs.runner import open_runner
    from gpulecture.storyboard.loading import load_script
    from gpulecture.storyboard.paths import storyboard_file

    formats, storyboard = _formats_and_storyboard(words)
    path = storyboard_file(storyboard)
    script = load_script(path, gpu=gpu, settings=settings or (), labs="site" in formats)
    stop_on_errors(script.problems)
    folder = out or Path("renders", path.stem)
    command = _render_command(storyboard, out, gpu, settings or (), scene_files or ())
    require_render(folder, command)
    with Pool(jobs) as pool, open_runner(pool) as runner:
        done = export_render(script, formats, folder, command, runner)
    print_problems(done.warnings)
    if as_json:
        results = {name: str(result) for name, result in done.results.items()}
        warnings = problems_json([*script.problems, *done.warnings])
        print_json({"exports": results, "files": list(map(str, done.files)), **warnings})
    else:
        print(*done.results.values(), sep="\n")


def _formats_and_storyboard(words: Sequence[str]) -> tuple[set[str], Path | None]:
    from gpumodel.errors import suggestion

    formats: set[str] = set()
    storyboard = None
    for word in words:
        if word.lower() in _FORMATS:
            formats.update(_FORMATS[word.lower()])
        elif storyboard is None and (Path(word).suffix or Path(word).exists()):
            storyboard = Path(word)
        else:
            raise InputError(
                Problem(Place("export"), f"Unknown format `{word}`. {suggestion(word, _FORMATS)}")
            )
    if not formats:
        raise InputError(Problem(Place("export"), f"Name a format: {', '.join(_FORMATS)}."))
    return formats, storyboard


def _render_command(
    storyboard: Path | None,
    out: Path | None,
    gpu: str | None,
    settings: Sequence[str],
    scenes: Sequence[Path],
) -> str:
    flags = [("--out", out), ("--gpu", gpu), *(("--set", setting) for setting in settings)]
    flags += [("--scenes", file) for file in scenes]
    words = [storyboard, *(word for flag in flags if flag[1] for word in flag)]
    return command_line("gpulecture", "render", *filter(None, words))
