"""Every name of every release is still there. If one of these fails, mend the code, not the stored list."""

import inspect
import json
from pathlib import Path

import pytest

from gpuscenes.chapter.registry import scene_kind
from support import public_names as today

DATA = Path(__file__).parents[1] / "data"
RELEASES = [json.loads(path.read_bytes()) for path in sorted(DATA.glob("release-*/names.json"))]


def released(section):
    rows = [row for release in RELEASES for row in release[section].items()]
    assert rows
    return rows


@pytest.mark.parametrize(("name", "stored"), released("kinds"), ids=[row[0] for row in released("kinds")])
def test_a_kind_keeps_its_names(name, stored):
    kind, now = scene_kind(name), today.kind_names(name)
    assert [step for step in now["steps"] if step in stored["steps"]] == stored["steps"]
    assert set(stored["scene"]) - set(now["scene"]) == set()
    assert stored["parameters"].keys() - now["parameters"].keys() == set()
    values = [(key, value) for key, values in stored["parameters"].items() for value in values]
    assert [pair for pair in values if not today.accepts(kind, *pair)] == []
    drawn = {entry for entry in stored["labels"] if entry.split(":")[0] not in kind.retired_labels}
    assert drawn - set(now["labels"]) == set(), "list a label that is no longer drawn in `retired_labels`"
    assert kind.labels.keys().isdisjoint(kind.retired_labels)


@pytest.mark.parametrize("section", ["files", "commands"])
def test_model_file_and_command_names_stay(section):
    now = today.file_names() | {"model": today.model_names()} | today.command_names()
    lost = [(owner, name) for owner, names in released(section) for name in names if name not in now[owner]]
    assert lost == []


def takes_every_call(old, new):
    """Whether each way of calling the signature `old` binds the same names in `new`."""
    every = old.parameters.values()
    placed = [each.name for each in every if each.kind <= each.POSITIONAL_OR_KEYWORD]
    named = {each.name: 0 for each in every if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)}
    required = {name: 0 for name in named if old.parameters[name].default is old.empty}
    now = new.parameters.values()
    kinds = {each.kind for each in every if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD)}
    placed_now = [each.name for each in now if each.kind <= each.POSITIONAL_OR_KEYWORD]
    try:
        new.bind(**named)
        new.bind(**required)
    except TypeError:
        return False
    if inspect.Parameter.VAR_POSITIONAL in kinds and placed_now != placed:
        return False
    return placed_now[: len(placed)] == placed and kinds <= {each.kind for each in now}


def signature(text):
    return inspect.signature(eval(f"lambda {text[1:-1]}: None"))


def test_functions_and_classes_take_every_released_call():
    found = [(name, text, today.resolve(name)) for name, text in released("calls")]
    changed = [
        (name, text, today.signature_text(now))
        for name, text, now in found
        if text and not takes_every_call(signature(text), inspect.signature(now))
    ]
    assert changed == []


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        ("(a, b=1, d=1, *, c=1, e=1)", True),
        ("(a=1, b=1, c=1)", True),
        ("(a, b, *, c=1)", False),
        ("(a, d=1, b=1, *, c=1)", False),
        ("(a, *, b=1, c=1)", False),
        ("(a, b=1)", False),
        ("(a, b=1, *, c=1, e)", False),
    ],
)
def test_a_signature_may_only_gain_what_is_optional(new, fits):
    assert takes_every_call(signature("(a, b=1, *, c=1)"), signature(new)) == fits
