"""`gpulecture scenes`."""

from typing import Annotated

import typer

from gpulecture.cli.options import AsJson, SceneFiles
from gpulecture.cli.reporting import print_json
from gpulecture.problems import InputError, Place, Problem

Kinds = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[KIND|WORD]...",
        show_default=False,
        help="Kinds to describe in full, or words to search for.",
    ),
]
AsSchema = Annotated[bool, typer.Option("--schema", help="Print the JSON Schema for storyboards.")]


def scenes(
    kinds: Kinds = None, scene_files: SceneFiles = None, as_schema: AsSchema = False, as_json: AsJson = False
) -> None:
    """List or search the scene kinds, with their parameters and steps."""
    from dataclasses import asdict

    from gpulecture.reference.kinds import summary
    from gpulecture.reference.pages import in_full, overview
    from gpulecture.reference.schema import schema_text
    from gpulecture.reference.search import search
    from gpulecture.storyboard.yaml.reader import known_name
    from gpumodel.errors import suggestion
    from gpuscenes.chapter.registry import kind_packages

    known = list(kind_packages())
    names = {typed: known_name(typed, known) for typed in kinds or known}
    unknown = [typed for typed, name in names.items() if name is None]
    found = (
        search(map(summary, known), " ".join(names))
        if unknown
        else [summary(name) for name in names.values() if name]
    )
    if not found:
        hints = [hint for typed in unknown if (hint := suggestion(typed, known)).startswith("Did")]
        hint = " ".join(hints) or "Try another word, or list them all with `gpulecture scenes`."
        message = f"No scene kind is called or mentions `{' '.join(names)}`. {hint}"
        raise InputError(Problem(Place("scenes"), message))
    if as_schema:
        print(schema_text(found), end="")
    elif as_json:
        entries = [asdict(kind) for kind in found]
        for entry in entries:
            for parameter in entry["parameters"]:
                del parameter["schema"]
            for step in entry["steps"]:
                step["takes"] = list(step["takes"].model_fields) if step["takes"] else []
        print_json(entries)
    elif kinds and not unknown:
        print(*map(in_full, found), sep="\n\n")
    else:
        more = "`gpulecture scenes KIND` describes one in full, and `gpulecture sheet --scene KIND` draws it."
        print(*map(overview, found), more, sep="\n\n")
