"""Lists every name that users may rely on. To freeze a release: `python -m support.public_names FOLDER`.

FOLDER holds the `storyboard/` that its `init` writes, and gains `names.json` and `manifest.json`.
"""

import inspect
import json
import shutil
import sys
import tempfile
from contextlib import chdir, suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import get_args

import typer.main
from pydantic import ValidationError

from gpulecture.cli.app import app
from gpulecture.reference import python_api
from gpulecture.reference.kinds import summary
from gpumodel.errors import ModelError
from gpumodel.expressions import evaluate
from gpumodel.figure import Figure
from gpumodel.model import FIELDS
from gpumodel.node import Group, public_names
from gpumodel.templates import Slot, pieces
from gpuscenes.chapter.registry import packaged_kinds, scene_kind
from gpuscenes.theme import Theme
from support.hardware import model
from support.storyboards import run_cli

ROOT = Path(__file__).parents[2]
CALLS = (
    "attention(4096, 64)",
    "divergence(2)",
    "fusion(4096)",
    "latency_hiding(8)",
    "matmul(64, 64, 64)",
    "occupancy(256)",
    "strided_read(2)",
    "vector_add(4096)",
    "warp_load()",
    "waves(200)",
)


def members(value, path, depth=3):
    """The dotted names that an expression can read under a value. The model's own are listed once."""
    if depth and not isinstance(value, Figure | Group):
        for name in public_names(value):
            yield f"{path}.{name}"
            with suppress(ModelError):
                yield from members(getattr(value, name), f"{path}.{name}", depth - 1)


def local_slots(template, scope):
    """The expressions of a label that only its drawing can fill in. A rewording may use just these."""
    for slot in (piece for piece in pieces(template) if isinstance(piece, Slot)):
        try:
            evaluate(slot.expression, scope)
            if slot.expression.isidentifier():  # It hides a function or a group.
                yield slot.expression
        except ModelError:
            if not slot.expression.startswith(("scene.", "gpu.")):
                yield slot.expression


def kind_names(name):
    kind = scene_kind(name)
    parameters = kind.parameters()
    if hasattr(parameters, "loaded"):  # A comparison of several cards.
        parameters = parameters.loaded(model)
    data = kind.data(model(), parameters)
    scope = model().scope | {"scene": data}
    return {
        "steps": [f"({step.name})" if step.aside else step.name for step in kind.steps],
        "parameters": {
            each.name: [value for value in _extremes(each.schema) if accepts(kind, each.name, value)]
            for each in summary(name).parameters
        },
        "labels": [
            entry
            for key, template in kind.labels.items()
            for entry in (key, *(f"{key}: {slot}" for slot in dict.fromkeys(local_slots(template, scope))))
        ],
        "scene": [path[1:] for path in members(data, "")],
    }


def _extremes(schema):
    bounds = [schema[key] for key in ("minimum", "maximum") if key in schema]
    nested = [value for each in schema.get("anyOf", ()) for value in _extremes(each)]
    return [*schema.get("enum", ()), *schema.get("between", ()), *bounds, *nested]


def accepts(kind, key, value):
    with suppress(ValidationError):
        kind.parameters.model_validate({key: value})
        return True
    return False


def model_names():
    scope = model().scope
    rows = []
    for name in FIELDS:
        with suppress(ModelError):
            value = evaluate(name, scope)
            rows += members(value[0] if isinstance(value, tuple) else value, name)
    results = [each for call in CALLS for each in members(evaluate(call, scope), call.split("(")[0] + "()")]
    return [*FIELDS, *rows, *results]


def file_names():
    schema = json.loads(run_cli("scenes", "--schema").stdout)
    return {
        "cards": sorted(path.stem for path in (ROOT / "storyboard/hardware").glob("*.yaml")),
        "theme": sorted({*public_names(Theme), *Theme.__dataclass_fields__}),
        "storyboard": sorted(set(_schema_keys(schema)) - FIELDS.keys()),
    }


def _schema_keys(schema):
    """The format's own keys. Those that depend on the scene stand under `then`."""
    if isinstance(schema, dict):
        yield from schema.get("properties", ())
        schema = [value for key, value in schema.items() if key != "then"]
    for each in schema if isinstance(schema, list) else ():
        yield from _schema_keys(each)


def command_names():
    """Each command's flags, its arguments by position, and each flag's choices."""
    main = typer.main.get_command(app)
    listed = {}
    for name, command in {"gpulecture": main, **main.commands}.items():
        listed[name] = []
        for position, each in enumerate(command.params, 1):
            flags = [*each.opts, *each.secondary_opts] if each.opts[0][0] == "-" else [f"argument {position}"]
            words = [word for word in get_args(each.type_descriptor.annotation) if isinstance(word, str)]
            listed[name] += [*flags, *(f"{flags[0]}={word}" for word in words)]
    return listed


@cache
def documented_python():
    """Each public name as `module:name`, with the members of the classes."""
    others = [(module, name) for module, names in python_api.ALSO_AT.items() for name in names.split()]
    found = []
    for module, name in (*python_api.public_names(), *others):
        owner = getattr(import_module(module), name)
        members = python_api.public_members(owner) if inspect.isclass(owner) else ()
        inside = [*members, *getattr(owner, "__dataclass_fields__", ())]
        found += [f"{module}:{name}", *(f"{module}:{name}.{key}" for key in sorted(inside))]
    return found


def resolve(name):
    """What `module:Class.member` names; with no module, a function of expressions."""
    if ":" not in name:
        return model().scope[name]
    module, path = name.split(":")
    found = import_module(module)
    for part in path.split("."):
        is_field = part in getattr(found, "__dataclass_fields__", ())
        found = None if is_field else getattr(found, part)
    return found


def signature_text(function):
    """As in `(a, b=..., *, c=...)`; empty for what is not called."""
    if not callable(function):
        return ""
    parameters = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else ...)
        for each in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(parameters)).replace("Ellipsis", "...")


def key_paths(value, path=""):
    if isinstance(value, list):
        return {found for item in value for found in key_paths(item, f"{path}[]")}
    if not isinstance(value, dict) or path.endswith((".values", ".labels")):  # Keyed by data.
        return set()
    return {
        found for key, item in value.items() for found in (f"{path}.{key}", *key_paths(item, f"{path}.{key}"))
    }


def use_project(stored, folder):
    """Runs every command that prints JSON in a copy of a stored project, and returns what each printed."""
    shutil.copytree(stored / "storyboard", folder / "storyboard")
    starter = "storyboard/starter.yaml"
    edited = (folder / starter).read_text("utf-8").replace("claim: ", "claim: not ").replace("first", "next")
    (folder / "storyboard/edited.yaml").write_text(edited, "utf-8")
    commands = [
        f"script {starter}",
        "script storyboard/lecture.yaml --chapter further-reading",
        "calc gpu.sms",
        "scenes roofline",
        f"diff {starter} storyboard/edited.yaml --set gpu.sms=100 --no-pictures",
        f"render {starter} --quality draft --voice none --jobs 1",
        f"export youtube {starter} --jobs 1",
        "check missing.yaml",
        "clean",
        "doctor",
    ]
    printed = {}
    with chdir(folder):
        for command in commands:
            result = run_cli(*command.split(), "--json")
            status = {"check": (2,), "doctor": (0, 1)}.get(command.split()[0], (0,))
            assert result.exit_code in status, result.stderr
            printed[command] = json.loads(result.stdout)
            if result.exit_code == 0 and "problems" in printed[command]:
                printed[command]["problems"] = []  # Warnings come and go.
    return printed | {"manifest.json": json.loads((folder / "renders/starter/manifest.json").read_bytes())}


def freeze(stored):
    with tempfile.TemporaryDirectory() as folder:
        printed = use_project(stored, Path(folder))
    functions = [name for name, value in model().scope.items() if callable(value)]
    sections = {
        "kinds": {name: kind_names(name) for name in sorted(packaged_kinds())},
        "files": file_names() | {"model": model_names()},
        "commands": command_names(),
        "json": {command: sorted(key_paths(value)) for command, value in printed.items()},
        "calls": {name: signature_text(resolve(name)) for name in (*functions, *documented_python())},
    }
    blocks = [
        f'"{title}": {{\n'
        + ",\n".join(json.dumps(dict([row]), ensure_ascii=False)[1:-1] for row in rows.items())
        + "\n}"
        for title, rows in sections.items()
    ]
    (stored / "names.json").write_text("{\n" + ",\n".join(blocks) + "\n}\n", "utf-8")
    (stored / "manifest.json").write_text(json.dumps(printed["manifest.json"]) + "\n", "utf-8")


if __name__ == "__main__":
    freeze(Path(sys.argv[1]).resolve())
