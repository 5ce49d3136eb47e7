"""Resolves a chapter's `lab:`. Each case is the chapter with other values, and a few of its steps."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from typing import Any

from gpulecture.problems import Place, Problem
from gpulecture.storyboard.beats import BeatReader
from gpulecture.storyboard.budget import MAX_CASES
from gpulecture.storyboard.chapters import set_scene
from gpulecture.storyboard.definitions import is_own, redefine
from gpulecture.storyboard.kinds import read_kind
from gpulecture.storyboard.lab_controls import GPU, WrittenControl, check_label, read_controls
from gpulecture.storyboard.outline import WrittenChapter
from gpulecture.storyboard.quotes import Passage, quotes_in
from gpulecture.storyboard.script import Case, Chapter, Control, Lab
from gpulecture.storyboard.wording import Wording, valid_pieces
from gpulecture.storyboard.yaml.nodes import Items, Scalar, Table, Value
from gpulecture.storyboard.yaml.reader import Reader
from gpumodel.definitions import MY
from gpumodel.model import Model
from gpumodel.templates import Slot
from gpuscenes.chapter.registry import scene_kind
from gpuscenes.kind import SceneKind
from gpuscenes.kinds.credits import Credits

MAX_STEPS = 4
MAX_FIGURES = 6
_REQUIRED = ("controls", "show", "question", "answer", "figures")
_KEYS = (*_REQUIRED, "claim", "when")

CardLoader = Callable[[Reader, Scalar], Model | None]


@dataclass(frozen=True)
class FirstCase:
    """`first` in a lab's expressions."""

    scene: Any
    gpu: Any
    my: Any


@dataclass(frozen=True)
class _WrittenLab:
    fields: dict[str, Value]
    controls: list[WrittenControl]
    shows: list[tuple[Value | None, Value | None]]
    figures: dict[str, Scalar | None]
    question: Scalar | None
    answer: Scalar | None


def resolve_lab(
    written: WrittenChapter,
    chapter: Chapter | None,
    wording: Wording,
    named: Credits,
    load_card: CardLoader | None,
) -> tuple[Lab | None, list[Problem]]:
    """The lab and its false claims. Without `load_card` or a chapter, it is only proofread."""
    reader, place = written.reader, written.fields["lab"].place
    _, kind = read_kind(Reader(), written.fields.get("scene"))
    if kind is None:
        return None, []
    lab = _read(written, kind, replace(wording, reader=reader, scope=None))
    if chapter is None or load_card is None or reader.has_errors:
        return None, []
    if not replace(wording, reader=reader).applies(lab.fields.get("when")):
        return None, []
    given = reader.table(written.fields.get("with"), "`with`", kind.parameters.model_fields)
    cases: list[Case] = []
    first: tuple[FirstCase | None, FirstCase | None] | None = None
    for values in product(*(control.values for control in lab.controls)):
        chosen = {control.name: value for control, value in zip(lab.controls, values, strict=True)}
        name = ", ".join(f"{key}: {value.text}" for key, value in chosen.items())
        own = Reader()
        model = load_card(own, chosen[GPU]) if GPU in chosen else chapter.spec.model
        model = model and _redefined(own, model, chosen, place)
        if model is not None:
            varied = _with(replace(written, reader=own, place=place), given | chosen)
            wording = Wording(own, model.scope)
            parameters, wording = set_scene(varied, kind, model, wording, named)
            if parameters is not None:
                first = first or (_as_first(wording.scope), _as_first(wording.baseline))
                wording = _beside(wording, *first)
                spec = replace(chapter.spec, model=model, parameters=parameters, focus=())
                cases.append(_case(lab, name, chosen, replace(chapter, spec=spec), wording))
        errors = [each for each in own.problems if each.severity == "error"]
        reader.problems += _of_case(name, errors)
        if errors:
            return None, []

    # The wording is now that of the last case, which the question is about.
    wording = replace(wording, reader=reader)
    question, answer = _passage(lab.question, wording), _passage(lab.answer, wording)
    judge = BeatReader(None, wording)
    judge.claims(lab.fields.get("claim"), answer.text, wording)
    controls = tuple(_control(lab.controls, index, cases) for index in range(len(lab.controls)))
    return Lab(controls, question, answer, tuple(cases), place), judge.false_claims


def _read(written: WrittenChapter, kind: SceneKind, wording: Wording) -> _WrittenLab:
    reader = written.reader
    fields = reader.table(written.fields["lab"], "a lab", _KEYS, required=_REQUIRED)
    controls = read_controls(fields.get("controls"), kind, wording)
    if (count := prod(len(control.values) for control in controls)) > MAX_CASES:
        message = f"These controls make {count} cases, and a lab may have {MAX_CASES}. List fewer values."
        reader.error(fields["controls"].place, message)
    show = fields.get("show")
    listed = show.items if isinstance(show, Items) else (show,) if show else ()
    shows = [_step_and_settings(reader, each) for each in listed]
    if show is not None and not 0 < len(shows) <= MAX_STEPS:
        reader.error(show.place, f"A lab shows from 1 to {MAX_STEPS} steps, so that each case is short.")
    figures = {
        label: reader.prose(value, f"`{label}`")
        for label, value in reader.table(fields.get("figures"), "`figures`").items()
    }
    for label, template in figures.items():
        check_label(reader, template and replace(template, text=label))
    if "figures" in fields and not 0 < len(figures) <= MAX_FIGURES and not reader.has_errors:
        message = f"A lab has from 1 to {MAX_FIGURES} figures, each written `Label: ${{expression}}`."
        reader.error(fields["figures"].place, message)
    question, answer = (reader.prose(fields.get(key), f"`{key}`") for key in ("question", "answer"))
    for template in (question, answer, *figures.values()):
        wording.line(template)
    if answer and valid_pieces(answer) and not any(_expressions(answer)):
        reader.error(answer.place, "The answer must come from the model. Put a `${...}` in it.")
    syntax = BeatReader(kind, wording)
    for step, settings in shows:
        syntax.shown(step, settings, wording)
    syntax.claims(fields.get("claim"), None, wording)
    wording.applies(fields.get("when"))
    return _WrittenLab(fields, controls, shows, figures, question, answer)


def _step_and_settings(reader: Reader, written: Value) -> tuple[Value | None, Value | None]:
    """A step that takes arguments is written as in a beat."""
    if not isinstance(written, Table):
        return written, None
    fields = reader.table(written, "a lab's step", ("show", "with"), required=("show",))
    return fields.get("show"), fields.get("with")


def _redefined(reader: Reader, model: Model, chosen: Mapping[str, Scalar], lab: Place) -> Model | None:
    settings = [(name, value) for name, value in chosen.items() if is_own(name)]
    written = {name: Scalar(text, lab) for name, text in model.definitions.items()}
    return redefine(reader, model, written, settings)


def _with(written: WrittenChapter, values: Mapping[str, Value]) -> WrittenChapter:
    """The chapter, with these as its `with:`."""
    entries = {name: value for name, value in values.items() if name != GPU and not is_own(name)}
    table = Table(entries, {name: value.place for name, value in entries.items()}, written.place)
    return replace(written, fields=written.fields | {"with": table})


def _as_first(scope: Mapping[str, Any] | None) -> FirstCase | None:
    return FirstCase(scope["scene"], scope["gpu"], scope.get(MY)) if scope else None


def _beside(wording: Wording, first: FirstCase | None, real_first: FirstCase | None) -> Wording:
    scope = {**(wording.scope or {}), "first": first}
    baseline = wording.baseline and {**wording.baseline, "first": real_first or first}
    return replace(wording, scope=scope, baseline=baseline)


def _case(
    lab: _WrittenLab, name: str, chosen: Mapping[str, Scalar], chapter: Chapter, wording: Wording
) -> Case:
    spec = chapter.spec
    beats = BeatReader(scene_kind(spec.kind), wording)
    steps, arguments = zip(*(beats.shown(*each, wording, guardable=False) for each in lab.shows), strict=True)
    return Case(
        name=name,
        values=tuple(
            str(spec.model.gpu.short_name) if key == GPU else wording.line(value) or ""
            for key, value in chosen.items()
        ),
        spec=replace(spec, steps=steps, arguments=arguments, focus=()),
        figures={label: _passage(template, wording) for label, template in lab.figures.items()},
        what_if=any(
            wording.reads_a_change(read) for each in lab.figures.values() for read in _expressions(each)
        ),
    )


def _control(controls: list[WrittenControl], index: int, cases: list[Case]) -> Control:
    """Its values are named as in the first cases that have them."""
    stride = prod(len(later.values) for later in controls[index + 1 :])
    control = controls[index]
    values = tuple(cases[at * stride].values[index] for at in range(len(control.values)))
    return Control(control.name, control.label, values)


def _passage(template: Scalar | None, wording: Wording) -> Passage:
    text = wording.line(template)
    if template is None or text is None or wording.scope is None:
        return Passage("", ())
    return Passage(text, quotes_in(template, wording.scope))


def _expressions(template: Scalar | None) -> list[str]:
    return [
        piece.expression for piece in (valid_pieces(template) if template else ()) if isinstance(piece, Slot)
    ]


def _of_case(name: str, problems: list[Problem]) -> Iterator[Problem]:
    return (replace(each, message=f"In the lab's case `{name}`: {each.message}") for each in problems)
