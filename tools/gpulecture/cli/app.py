"""The list of commands."""

from importlib import import_module
from typing import Annotated

import typer

from gpulecture.cli.reporting import Command, Commands

# The command `name` is the function `name` of the module `gpulecture.cli.name`.
COMMANDS = [
    "render",
    "preview",
    "check",
    "sheet",
    "script",
    "diff",
    "calc",
    "trace",
    "scenes",
    "export",
    "clean",
    "init",
    "doctor",
]

app = typer.Typer(
    cls=Commands,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"gpulecture {version('gpulecture')}")
        raise typer.Exit


@app.callback()
def _gpulecture(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Turn a YAML storyboard into a narrated, animated lecture on GPU programming."""


for name in COMMANDS:
    app.command(name, cls=Command)(getattr(import_module(f"gpulecture.cli.{name}"), name))
