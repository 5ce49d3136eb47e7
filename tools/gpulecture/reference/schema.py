"""A JSON Schema for storyboards and chapter files. It helps an editor; `check` has the last word."""

import json
from collections.abc import Sequence
from typing import Any, TypeAlias

from gpulecture.reference.kinds import Summary
from gpulecture.storyboard.boards.items import ITEM_TYPES
from gpulecture.storyboard.hardware.files import cards_in
from gpulecture.storyboard.paths import packaged_storyboard
from gpumodel.model import FIELDS
from gpumodel.node import Derived, Given, Word
from gpuscenes.kinds.general.board.items import ROLES

Schema: TypeAlias = dict[str, Any]

_SCALAR = ["string", "number", "boolean"]


def _value(description: str, suggestions: Sequence[object] = ()) -> Schema:
    """Any scalar will do, since a value stays text until its key types it, and may be a `${...}`."""
    return {"description": description, "type": _SCALAR} | ({"examples": suggestions} if suggestions else {})


def _values(description: str) -> Schema:
    return {"description": description, "type": [*_SCALAR, "array"]}


def _table(properties: dict[str, Schema], required: Sequence[str] = (), description: str = "") -> Schema:
    schema = {"type": "object", "properties": properties, "additionalProperties": False}
    return schema | {
        key: value for key, value in (("required", required), ("description", description)) if value
    }


def _list(description: str, items: Schema) -> Schema:
    return {"description": description, "type": "array", "items": items}


def _beat() -> Schema:
    keys = {
        "say": _value("The words, spoken and captioned. ${...} fills in a figure"),
        "show": _values("A step of the scene, or a board's items"),
        "with": {"description": "The step's arguments, if it takes any", "type": "object"},
        "focus": _values("The named things to push in on, while the rest dims"),
        "at": _value("The word or phrase on which the step starts"),
        "claim": _values("What must be true for the words to be true"),
        "when": _value("The beat plays only if this is true"),
        "spoken": _value("The words for the voice, where they are not those of the captions"),
        "hold": _value("Silence after the words, such as 4 s"),
        "recording": _value("A sound file in the project, in place of synthetic speech"),
        "recorded": _value("Says which words the recording holds"),
    }
    return _table(keys, ["say"])


def _lab() -> Schema:
    keys = {
        "controls": {
            "description": "One or two parameters, gpu or my.NAME, each with its values",
            "type": "object",
        },
        "show": _values("The steps that each case plays"),
        "question": _value("What the student is asked to predict"),
        "answer": _value("Its answer, with a ${...} from the model"),
        "figures": {"description": "Label: ${expression}, for each case", "type": "object"},
        "claim": _values("What must be true for the answer to be true"),
        "when": _value("The lab exists only if this is true"),
    }
    return _table(keys, ["controls", "show", "question", "answer", "figures"], "A lab for the course site")


def _item() -> Schema:
    keys: dict[str, Schema] = {"caption": _value("Words under it"), "color": _value("A colour's role", ROLES)}
    keys["when"] = _value("The item exists only if this is true")
    for name, kind in ITEM_TYPES.items():
        keys |= {key: {} for key in kind.keys if key not in keys} | {name: {"description": kind.description}}
    return _table(keys) | {"oneOf": [{"required": [name]} for name in ITEM_TYPES]}


def _choice(options: dict[str, str]) -> Schema:
    return {"enum": list(options), "markdownEnumDescriptions": list(options.values())}


def _for_kind(kind: Summary) -> Schema:
    parameters = {
        each.name: _values(f"{each.description} ({each.allowed})")
        | {"default": each.default}
        | ({"examples": each.schema["enum"]} if "enum" in each.schema else {})
        for each in kind.parameters
    }
    steps = _choice({step.name: step.description for step in kind.steps})
    keys = {
        "with": _table(parameters),
        "labels": _table({key: {"default": text} for key, text in kind.labels.items()}),
        "beats": {
            "items": {"properties": {"show": {} if kind.steps[0].takes and len(kind.steps) == 1 else steps}}
        },
    }
    return {
        "if": {"properties": {"scene": {"const": kind.name}}, "required": ["scene"]},
        "then": {"properties": keys},
    }


def _chapter(kinds: Sequence[Summary]) -> Schema:
    keys = {
        "format": _value("The file format", [1]),
        "use": _value("A packaged chapter, as in lecture/roofline. The other keys override its own"),
        "id": _value("Names the chapter's files, and is what --chapter takes"),
        "title": _value("The chapter's title"),
        "scene": {"description": "The scene kind"} | _choice({kind.name: kind.description for kind in kinds}),
        "with": {"description": "The scene's parameters"},
        "items": {
            "description": "A board's items, by name",
            "type": "object",
            "additionalProperties": _item(),
        },
        "labels": {"description": "Rewordings of the scene's on-screen words"},
        "when": _value("The chapter plays only if this is true"),
        "join": _value("Open on the picture that the last chapter left", [True]),
        "beats": _list("Sentences, each with a step to show", _beat()),
        "lab": _lab() | {"type": ["object", "string"], "pattern": "^none$"},
    }
    whole = {"if": {"required": ["use"]}, "else": {"required": ["id", "title", "scene", "beats"]}}
    return _table(keys) | whole | {"allOf": [_for_kind(kind) for kind in kinds]}


def _storyboard() -> Schema:
    packaged = packaged_storyboard()
    figures = {
        name: _value(field.meaning)
        for name, field in FIELDS.items()
        if isinstance(field, Given | Word) or (isinstance(field, Derived) and field.solves)
    }
    reading = {
        "title": _value("The work's title"),
        "author": _value("Its author"),
        "link": _value("Its address"),
    }
    part = _table({"part": _value("The title of a part, which groups the chapters after it")})
    chapter = {"$ref": "#/definitions/chapter"}
    keys = {
        "format": _value("The file format", [1]),
        "title": _value("The lecture's title"),
        "presenter": _value("Who presents it"),
        "reading": _list("A reading list", _table(reading, ["title"])),
        "gpu": _value("A packaged card, or one in hardware/", sorted(cards_in(packaged))),
        "set": {"description": "What-if figures", "type": "object", "properties": figures},
        "let": {
            "description": "Your own named values, read as my.NAME",
            "type": "object",
            "additionalProperties": _value("A number with its unit, text, or a ${...}"),
        },
        "voice": _value("A Piper voice's name, kokoro, kokoro:NAME, a voice's file or folder, or none"),
        "pace": _value("Speed of speech, 0.5 to 2"),
        "pause": _value("Silence between beats, 0 to 5 s"),
        "theme": _value("A file in themes/", sorted(path.stem for path in packaged.glob("themes/*.yaml"))),
        "chapters": _list(
            "Chapters, the paths of their files, and the titles of parts",
            {"if": {"type": "string"}, "else": {"if": {"required": ["part"]}, "then": part, "else": chapter}},
        ),
    }
    return _table(keys, ["title", "chapters"])


def schema_text(kinds: Sequence[Summary]) -> str:
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A gpulecture storyboard, or one of its chapter files",
        "if": {"anyOf": [{"required": [key]} for key in ("use", "id", "scene", "beats")]},
        "then": {"$ref": "#/definitions/chapter"},
        "else": {"$ref": "#/definitions/storyboard"},
        "definitions": {"storyboard": _storyboard(), "chapter": _chapter(kinds)},
    }
    return json.dumps(schema, ensure_ascii=False, separators=(",", ":")).replace('{"if":', '\n{"if":') + "\n"
