"""`gpulecture calc`."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gpulecture.cli.options import AsJson, Gpu, SceneFiles, Settings
from gpulecture.cli.reporting import print_json, stop_on_errors
from gpulecture.problems import Place

if TYPE_CHECKING:
    from gpulecture.storyboard.yaml.reader import Reader
    from gpumodel.expressions import Scope

Expressions = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[EXPR]...",
        show_default=False,
        help="Such as gpu.ridge.bf16. A group such as gpu.memory, or nothing, lists names. "
        "A single - reads one expression a line.",
    ),
]
StoryboardFile = Annotated[
    Path | None,
    typer.Option(
        "--storyboard", metavar="FILE", readable=False, help="Use this storyboard's gpu:, set: and let:."
    ),
]
ChapterId = Annotated[
    str | None,
    typer.Option(
        "--chapter",
        metavar="ID",
        help="Add this chapter's scene.* names. It is in --storyboard, or else in the default storyboard.",
    ),
]


def calc(
    expressions: Expressions = None,
    storyboard: StoryboardFile = None,
    chapter: ChapterId = None,
    gpu: Gpu = None,
    settings: Settings = None,
    scene_files: SceneFiles = None,
    as_json: AsJson = False,
) -> None:
    """Ask the model: print a value, its arithmetic and its sources."""
    from gpulecture.cli import calc_output
    from gpulecture.storyboard.yaml.reader import Reader
    from gpumodel.errors import ModelError

    reader = Reader()
    scope = _scope(reader, storyboard, chapter, gpu, settings or ())
    groups = [name for name, value in scope.items() if calc_output.is_group(value)]
    found = []
    for expression, place in _asked(expressions or groups):
        try:
            found.append(calc_output.answer_to(expression, scope))
        except ModelError as error:
            message = str(error)
            if message.startswith("Unknown name `scene`"):
                message = "`scene` belongs to a chapter. Add `--chapter ID`."
            elif message.startswith("Unknown name `my`") and not (storyboard or chapter):
                message = "`my` belongs to a storyboard. Add `--storyboard FILE`."
            reader.error(place, message)
    stop_on_errors(reader.problems)
    if as_json:
        print_json([entry for answer in found for entry in calc_output.as_json(answer)])
        return
    blocks = [calc_output.as_text(answer) for answer in found]
    if not expressions:
        functions = [calc_output.call_of(name, value) for name, value in scope.items() if callable(value)]
        blocks.append("\n".join(functions))
    print("\n\n".join(blocks))


def _scope(
    reader: "Reader", storyboard: Path | None, chapter: str | None, gpu: str | None, settings: Sequence[str]
) -> "Scope":
    """False claims do not stop it, since `calc` is how one finds out why they are false."""
    from gpulecture.storyboard.hardware.settings import read_model
    from gpulecture.storyboard.loading import load_hardware, load_script
    from gpuscenes.chapter.registry import scene_kind

    if chapter is not None:
        spec = load_script(storyboard, gpu=gpu, settings=settings, chapters=[chapter]).chapters[0].spec
        return {**spec.model.scope, "scene": scene_kind(spec.kind).data(spec.model, spec.parameters)}
    if storyboard is not None:
        own, warnings = load_hardware(storyboard, gpu=gpu, settings=settings)
        reader.problems += warnings
        return own.scope
    project = Path("storyboard")
    model = read_model(reader, {}, project if project.is_dir() else None, gpu, settings)
    reader.raise_errors()
    assert model is not None
    return model.scope


def _asked(expressions: Sequence[str]) -> Iterator[tuple[str, Place]]:
    for expression in expressions:
        if expression != "-":
            yield expression, Place("calc")
            continue
        lines = sys.stdin.buffer.read().decode("utf-8-sig", errors="replace").splitlines()
        for number, line in enumerate(lines, 1):
            if line.strip():
                yield line.strip(), Place("standard input", number)
