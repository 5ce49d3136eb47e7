"""`gpulecture trace`."""

import os
import shlex
from pathlib import Path
from typing import Annotated

import typer

from gpulecture.cli.options import AsJson, Jobs
from gpulecture.cli.reporting import print_json, stop_on_errors
from gpulecture.problems import Place

Launches = Annotated[
    list[Path],
    typer.Argument(
        metavar="LAUNCH.yaml...", readable=False, help="Launch files, each of which names a kernel."
    ),
]
Card = Annotated[str | None, typer.Option("--gpu", metavar="NAME", help="The card. By default, h100-sxm.")]
AllCards = Annotated[bool, typer.Option("--all-gpus", help="Also compile for the other packaged cards.")]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="NAME=VALUE",
        help="Try another size, as in rows=4096, without saving; or change a gpu.* figure. May be repeated.",
    ),
]
Draft = Annotated[
    bool, typer.Option("--draft", help="Also write a storyboard that explains the kernel: NAME-draft.yaml.")
]
Seconds = Annotated[
    float, typer.Option("--time-limit", metavar="SECONDS", min=0.1, max=86_400, help="For each launch.")
]
Gigabytes = Annotated[float, typer.Option("--memory-limit", metavar="GB", min=0.1, help="For each launch.")]


def trace(
    launches: Launches,
    gpu: Card = None,
    all_gpus: AllCards = False,
    draft: Draft = False,
    settings: Settings = None,
    time_limit: Seconds = 60,
    memory_limit: Gigabytes = 4,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Run a Triton kernel with no GPU, count its work, and save a trace beside its launch file."""
    from gpulecture.storyboard.hardware.files import cards_in
    from gpulecture.storyboard.hardware.settings import read_model
    from gpulecture.storyboard.paths import packaged_storyboard, shown
    from gpulecture.storyboard.yaml.reader import Reader
    from gpulecture.trace import summary
    from gpulecture.trace.draft import save_draft
    from gpulecture.trace.jobs import Limits
    from gpulecture.trace.launches import trace_launches
    from gpumodel.traces.launch import TRACE_SUFFIX

    reader = Reader()
    pairs = [(flag, *map(str.strip, flag.partition("="))) for flag in settings or ()]
    sizes = {name: value for _, name, _, value in pairs if value and not name.lower().startswith("gpu.")}
    project = next((each for each in launches[0].absolute().parents if (each / "hardware").is_dir()), None)
    model = read_model(reader, {}, project, gpu, [flag for flag, name, *_ in pairs if name not in sizes])
    others = cards_in(packaged_storyboard()) if all_gpus else {}
    models = [model, *(read_model(reader, {}, None, name, ()) for name in others)]
    if draft and sizes:
        reader.error(Place("--draft"), "A draft needs a saved trace, and `--set` on a size saves none.")
    reader.raise_errors()
    assert model is not None
    capabilities = [each.gpu.compute_capability for each in models if each]
    limits = Limits(time_limit, memory_limit)
    traces = trace_launches(
        reader, launches, capabilities, sizes, limits, jobs or min(4, os.cpu_count() or 1)
    )

    for path, each in traces.items():
        footing = each.footing(model.gpu)
        if footing and not footing.occupancy.launches:
            message = f"This cannot launch on the {model.gpu.name}: one program is over its limit on "
            reader.warn(
                Place(shown(path)),
                f"{message}{footing.occupancy.limiter}. Use smaller tiles or fewer stages.",
            )
    saved = {path: None if sizes else shown(path.with_suffix(TRACE_SUFFIX)) for path in traces}
    drafts = {path: save_draft(reader, each, path) for path, each in traces.items() if draft}
    for path, each in () if as_json else traces.items():
        print(f"{shown(path)}: {each.plan.kernel} on the {model.gpu.name}")
        rows = summary.as_rows(each, model.gpu) | {
            "trace": saved[path] or "not saved, since --set changes it"
        }
        if written := drafts.get(path):
            rows["draft"] = f"{written}; to see it: gpulecture render {shlex.quote(written)} --quality draft"
        print("\n".join(f"  {name:<14}{text}" for name, text in rows.items()))
    stop_on_errors(reader.problems)
    if as_json:
        print_json(
            [
                {
                    "launch": shown(p),
                    "trace": saved[p],
                    "draft": drafts.get(p),
                    **summary.as_json(t, model.gpu),
                }
                for p, t in traces.items()
            ]
        )
