"""`gpulecture render`."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from gpulecture.cli.options import AsJson, Chapters, Gpu, Jobs, SceneFiles, Settings, Storyboard
from gpulecture.cli.reporting import FAILED, fail, print_json, print_problems, problems_json, stop_on_errors
from gpulecture.problems import BuildError, Place
from gpuscenes.quality import RendererName

if TYPE_CHECKING:
    from gpulecture.jobs.executor import Executor

Quality = Annotated[
    Literal["draft", "hd", "4k"],
    typer.Option("--quality", help="draft is 480p at 15 fps, hd 1080p at 30, and 4k 2160p at 60."),
]
VoiceName = Annotated[
    str | None,
    typer.Option(
        "--voice",
        metavar="NAME|none",
        help="A Piper voice's name, kokoro, or a voice's file or folder; none for no synthetic speech.",
    ),
]
Out = Annotated[
    Path | None,
    typer.Option("--out", metavar="DIR", file_okay=False, help="By default renders/<storyboard name>."),
]
Scheduler = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Speak and draw on this Dask cluster."),
]
AllowLayoutFaults = Annotated[
    bool, typer.Option("--allow-layout-faults", help="Warn of text that breaks a frame rule, and go on.")
]
Renderer = Annotated[RendererName, typer.Option("--renderer", help="stock is Manim's own, and slower.")]


def render(
    storyboard: Storyboard = None,
    chapter: Chapters = None,
    quality: Quality = "hd",
    voice: VoiceName = None,
    out: Out = None,
    gpu: Gpu = None,
    settings: Settings = None,
    scene_files: SceneFiles = None,
    jobs: Jobs = None,
    renderer: Renderer = "fast",
    scheduler: Scheduler = None,
    as_json: AsJson = False,
    allow_layout_faults: AllowLayoutFaults = False,
) -> None:
    """Render the narrated video, drawing only what has changed."""
    from gpulecture.check.review import review
    from gpulecture.jobs.progress import clock, counted
    from gpulecture.jobs.runner import open_runner
    from gpulecture.render.rendering import Request, render_script
    from gpulecture.speech.voices import resolve_voice
    from gpulecture.storyboard.loading import load_script
    from gpulecture.storyboard.paths import shown, storyboard_file

    path = storyboard_file(storyboard)
    folder = out or Path("renders", path.stem)
    with _owning_up(folder), _executor(jobs, scheduler) as executor, open_runner(executor) as runner:
        script = load_script(path, gpu=gpu, settings=settings or (), chapters=chapter or ())
        found = review(script, runner, allow_layout_faults=allow_layout_faults)
        if found.crashed:
            raise fail(found.problems, FAILED, as_json)
        stop_on_errors(found.problems)
        chosen = (script.voice, Place(shown(path))) if voice is None else (voice, Place("--voice"))
        speaker = resolve_voice(*chosen) if script.needs_voice else None
        request = Request(folder, quality, renderer, speaker, whole=not chapter)
        done = render_script(script, found.chapters, request, runner)
    print_problems(done.warnings)
    if as_json:
        warnings = problems_json([*found.problems, *done.warnings])
        print_json({"drawn": done.drawn, "reused": done.reused, **warnings})
    else:
        drawn = counted(len(done.drawn), "chapter")
        print(f"{drawn} drawn, {len(done.reused)} reused, {clock(done.seconds)} long")
        print(*done.videos, sep="\n")


@contextmanager
def _executor(jobs: int | None, scheduler: str | None) -> Iterator["Executor"]:
    from gpulecture.jobs.pool import Pool

    with Pool(jobs) as pool:
        if scheduler is None:
            yield pool
            return
        if find_spec("distributed") is None:
            raise BuildError("`--scheduler` needs Dask. Install gpulecture with its `cluster` extra.")
        from gpulecture.jobs.cluster.dispatching import open_cluster

        with open_cluster(scheduler, pool) as cluster:
            yield cluster


@contextmanager
def _owning_up(folder: Path) -> Iterator[None]:
    """After a failure, the last video must not be taken for the new one."""
    try:
        yield
    except BaseException:
        if (folder / "lecture.mp4").exists() or any(folder.glob("chapters/*.mp4")):
            typer.echo(
                f"This render did not finish, so the earlier video in {folder} is out of date.", err=True
            )
        raise
