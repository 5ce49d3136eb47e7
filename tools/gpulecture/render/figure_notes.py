"""A quoted figure with its arithmetic and sources, as plain text for the manifest and the exports."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gpulecture.render.scene_values import SceneValue, named_figure, scene_values
from gpulecture.storyboard.quotes import Quote
from gpumodel.definitions import MY
from gpumodel.explanation import givens, short_workings, value_text
from gpumodel.expressions import as_figure
from gpumodel.figure import Figure
from gpumodel.functions import plural
from gpumodel.model import FIELDS
from gpumodel.node import Entry
from gpumodel.printing import printed
from gpuscenes.spec import ChapterSpec


@dataclass(frozen=True)
class Working:
    """As in `gpu.fp32_lanes`, `gpu.sms × gpu.sm.fp32_lanes`, `132 × 128` and `16,896`.

    `in_words` is `in_values` with what each term is, and `meaning` says what the result is.
    """

    name: str
    in_names: str
    in_values: str
    value: str
    in_words: str = ""
    meaning: str = ""


@dataclass(frozen=True)
class Given:
    """A stated figure, a measured table, or a number that the scene has `chosen` or `computed`.

    `source` and `firmness` are empty for one that cites nothing, such as a what-if.
    """

    name: str
    meaning: str
    value: str
    kind: str
    note: str
    source: str
    firmness: str


@dataclass(frozen=True)
class FigureNote:
    """`start` and `end` count characters (code points) of the text. `origin` says in words how it arises."""

    start: int
    end: int
    expression: str
    meaning: str
    value: str
    origin: str
    arithmetic: tuple[Working, ...]
    givens: tuple[Given, ...]


def figure_notes(quotes: Sequence[Quote], spec: ChapterSpec) -> tuple[FigureNote, ...]:
    return tuple(_note(quote, spec) for quote in quotes)


def _note(quote: Quote, spec: ChapterSpec) -> FigureNote:
    figure = quote.figure
    name = quote.expression.removeprefix("first.")
    parameter = type(spec.parameters).model_fields.get(name.removeprefix("scene."))
    # A measured row's figures cite a source, and have no name.
    unnamed = {(each.value, each.source): each for each in figure.origins() if each.source and not each.name}
    stated = [_given(each) for each in (*givens(figure), *unnamed.values())]
    values = [] if parameter else scene_values(quote.expression, spec)
    whole = next((value for value in values if value.name == name.lower()), None)
    terms = [given for value in values if value is not whole for given in _term(value, spec)]
    read = [given for value in values if _is_bare(value.figure) for given in _inputs(value, spec)]
    if parameter or figure.kind == "chosen":
        origin = "Chosen for this example."
    elif figure.operands:
        origin = "Derived."
    elif stated:
        origin = f"{figure.kind.capitalize()}."
    elif read:
        origin = "Computed by the scene from other figures."
    else:
        origin = "Computed by the scene." if "scene." in name else "Computed by the model."
    meaning = parameter.description if parameter else whole.meaning if whole else _meaning(name)
    if figure.kind == "chosen" and figure.name.startswith(f"{MY}."):
        meaning = meaning or "One of this lecture's own numbers"
    value = printed(figure, "%", 4) if quote.unit == "%" else value_text(figure)
    return FigureNote(
        quote.start,
        quote.end,
        quote.expression,
        meaning=meaning or _meaning(figure.name),
        value=value,
        origin=origin,
        arithmetic=tuple(_arithmetic(quote, value, spec)),
        givens=tuple(dict.fromkeys([*terms, *stated, *read])),
    )


def _arithmetic(quote: Quote, value: str, spec: ChapterSpec) -> Iterator[Working]:
    figure, meanings = named_figure(quote.expression, quote.figure, spec)
    meanings |= {name: field.meaning for name, field in FIELDS.items()}
    brief = {name: _brief(meaning) for name, meaning in meanings.items()}
    for index, (step, in_words) in enumerate(short_workings(figure, brief)):
        name, result = step.figure.name, value_text(step.figure) if index else value
        yield Working(name, step.in_names, step.in_values, result, in_words, meanings.get(name, ""))


def _brief(meaning: str) -> str:
    """Its first clause, to stand inside a sum."""
    clause = re.split(r"[.;:] |, (?:at|as|which|if|with|or|by) ", meaning)[0].rstrip(".")
    return clause if clause[1:2].isupper() else clause[:1].lower() + clause[1:]


def _is_bare(figure: Figure) -> bool:
    return not (figure.operands or figure.name or figure.source)


def _term(value: SceneValue, spec: ChapterSpec) -> Iterator[Given]:
    """One of the scene's numbers within a longer expression."""
    if value.name.removeprefix("scene.") in value.parameters:
        yield from _inputs(value, spec)
    elif not value.figure.name:
        yield Given(value.name, value.meaning, value_text(value.figure), "computed", "", "", "")


def _inputs(value: SceneValue, spec: ChapterSpec) -> Iterator[Given]:
    for name, chosen in value.parameters.items():
        is_number = isinstance(chosen, Figure | int | float) and not isinstance(chosen, bool)
        text = value_text(as_figure(chosen)) if is_number else str(chosen)
        meaning = type(spec.parameters).model_fields[name].description or ""
        yield Given(f"scene.{name}", meaning, text, "chosen", "", "", "")
    for name, entry in value.entries.items():
        yield from _entry(name, entry)


def _entry(name: str, entry: Entry) -> Iterator[Given]:
    """A figure, or a measured table once for each source that it cites."""
    if isinstance(entry, Figure):
        yield _given(entry)
    elif not isinstance(entry, str):
        rows = entry if isinstance(entry, tuple) else (entry,)
        cells = (cell for row in rows for cell in vars(row).values() if isinstance(cell, Figure))
        size = plural(len(rows), "result")
        for source in dict.fromkeys(cell.source for cell in cells if cell.source):
            yield Given(name, _meaning(name), size, "measured", "", source.citation, source.firmness)


def _given(figure: Figure) -> Given:
    source, firmness = (figure.source.citation, figure.source.firmness) if figure.source else ("", "")
    meaning = _meaning(figure.name)
    return Given(figure.name, meaning, value_text(figure), figure.kind, figure.note, source, firmness)


def _meaning(name: str) -> str:
    return FIELDS[name].meaning if name in FIELDS else ""
