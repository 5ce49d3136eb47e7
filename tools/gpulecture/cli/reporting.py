"""How commands print results and problems, and how failures become exit statuses."""

import io
import json
import logging
import shlex
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from gpulecture.problems import BuildError, InputError, Place, Problem

FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def command_line(*words: object) -> str:
    """A command to suggest, quoted for this system's shell."""
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join([str(word) for word in words])


def problems_json(problems: Iterable[Problem]) -> dict[str, Any]:
    return {
        "problems": [
            {
                "severity": each.severity,
                "file": each.place.file,
                "line": each.place.line,
                "message": each.message,
            }
            for each in problems
        ]
    }


def print_problems(problems: Iterable[Problem]) -> None:
    """On standard error, as plain text: a creator's words are never markup."""
    for problem in problems:
        severity = typer.style(problem.severity, fg="red" if problem.severity == "error" else "yellow")
        typer.echo(f"{problem.place}: {severity}: {problem.message}", err=True)


def stop_on_errors(problems: Sequence[Problem]) -> None:
    """Raise `InputError` if any problem is an error; otherwise print the warnings and go on."""
    if any(problem.severity == "error" for problem in problems):
        raise InputError(*problems)
    print_problems(problems)


def fail(problems: Sequence[Problem], status: int, as_json: bool) -> typer.Exit:
    print_problems(problems)
    if as_json:
        print_json(problems_json(problems))
    return typer.Exit(status)


@contextmanager
def _own_kinds(parameters: dict[str, Any]) -> Iterator[None]:
    """Loads the files of `--scenes`, for a command that takes it."""
    if "scene_files" not in parameters:
        yield
        return
    from gpulecture.storyboard.kinds import kind_problem, load_scene_files
    from gpuscenes.chapter.plugins import KindError

    try:
        load_scene_files(map(Path, parameters["scene_files"] or ()))
        yield
    except KindError as error:
        raise InputError(kind_problem(error)) from None
    finally:
        load_scene_files(())


class Command(TyperCommand):
    """A command's body raises `InputError` or `BuildError`, and this reports it."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.meta["json"] = "--json" in args
        try:
            return super().parse_args(ctx, args)
        except Exception as error:
            # Typer does not export the class of its usage errors.
            if ctx.meta["json"] and hasattr(error, "format_message"):
                print_json(problems_json([Problem(Place(ctx.command_path), error.format_message())]))
            raise

    def invoke(self, ctx: Any) -> Any:
        try:
            with _own_kinds(ctx.params):
                return super().invoke(ctx)
        except InputError as error:
            raise fail(error.problems, BAD_INPUT, ctx.meta["json"]) from None
        except BrokenPipeError:
            raise
        except (BuildError, OSError) as error:
            raise fail([Problem(Place("gpulecture"), str(error))], FAILED, ctx.meta["json"]) from None
        except KeyboardInterrupt:
            raise typer.Exit(INTERRUPTED) from None


class Commands(TyperGroup):
    def main(self, *args: Any, **options: Any) -> Any:
        # The locale's encoding may lack µ, × or a name's accents.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        # Where the root logger has no handler, Manim's prints every library's chatter on standard output.
        errors = logging.StreamHandler()
        errors.setLevel(logging.ERROR)
        logging.basicConfig(format="%(message)s", handlers=[errors])
        return super().main(*args, **options)
