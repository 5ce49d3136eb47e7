"""Arguments and options that several commands share. Give each the default None, and `AsJson` False."""

from pathlib import Path
from typing import Annotated

import typer

Storyboard = Annotated[
    Path | None,
    typer.Argument(
        metavar="[STORYBOARD]",
        readable=False,
        show_default=False,
        help="A storyboard file. By default storyboard/lecture.yaml, or else the packaged lecture.",
    ),
]
Gpu = Annotated[
    str | None, typer.Option("--gpu", metavar="NAME", help="Use this GPU in place of the storyboard's.")
]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="NAME=VALUE",
        help='Change a figure, as in gpu.memory.bandwidth="4.8 TB/s" or my.layers=32. May be repeated.',
    ),
]
Chapters = Annotated[
    list[str] | None, typer.Option("--chapter", metavar="ID", help="Only this chapter. May be repeated.")
]
SceneFiles = Annotated[
    list[Path] | None,
    typer.Option(
        "--scenes",
        metavar="FILE",
        readable=False,
        help="Run this Python file, which adds a scene kind of your own. May be repeated.",
    ),
]
"""Name the parameter `scene_files`: `reporting.Command` loads them before the command's body runs."""
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", metavar="N", min=1, help="Worker processes. By default, one for each core."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else, on standard output.")]
