"""Style rules for spoken figures: each is guarded where judged, hedged where unsure, and can be traced."""

import re
from collections.abc import Iterator

from gpulecture.problems import Problem
from gpulecture.render.figure_notes import figure_notes
from gpulecture.storyboard.script import Beat, Chapter
from gpumodel.templates import Slot, pieces

# Marks a figure's place among the typed words.
_FIGURE = "\0"
_COMPARATIVES = (
    "faster|slower|sooner|quicker|longer|shorter|bigger|larger|smaller|wider|narrower|higher|lower|cheaper"
    "|better|worse|more|less|fewer"
)
_JUDGEMENT = re.compile(
    rf"{_FIGURE}(?:×| times (?:as|the|its|their|that|what|{_COMPARATIVES})\b)"
    rf"|\b(?:only|just|merely|mere|barely|fully|whopping|nearly|almost)(?: about| roughly)? {_FIGURE}"
    rf"|\b(?:falls?|drops?|rises?|climbs?|grows?|shrinks?|jumps?|up|down) from {_FIGURE}"
    rf"|\b(?:falls?|drops?|rises?|climbs?|grows?|shrinks?|jumps?) to {_FIGURE}"
    rf"|\b(?:{_COMPARATIVES})\b[^,;:]{{0,30}}? than\b|\b(?:far|much|even|slightly) (?:{_COMPARATIVES})\b"
    r"|\b(?:is|are|was|were|runs?|gets?|finishes|it's|that's)"
    r" (?:faster|slower|sooner|bigger|larger|smaller)\b"
    r"|\b(?:twice|half) as\b|\b(?:far|well|just) (?:above|below|under|over|short)\b|\b(?:not )?enough\b"
    r"|\btoo (?:few|many|small|big|large|slow)\b|\b(?:beats|outruns|dwarfs|exceeds|huge|enormous)\b",
    re.IGNORECASE,
)
_GUESS = re.compile(
    r"\b(?:perhaps|maybe|might|suppose|imagine|assum\w+|guess\w*|stand-ins?|illustrat\w+|made-up"
    r"|something like|let['’]s say|call it)\b|(?:^|[.,] )say\b",
    re.IGNORECASE,
)
_ESTIMATE = re.compile(r"\b(?:about|roughly|around|or so|works? out|inferred|estimated?)\b", re.IGNORECASE)


def _typed_sentences(beat: Beat, chapter: Chapter) -> list[str]:
    """The sentences that quote a figure, less their derived words. A chosen parameter is not counted."""
    chosen = {f"scene.{name}" for name in type(chapter.spec.parameters).model_fields}
    quoted = {quote.expression for quote in beat.quotes}

    def typed(piece: str | Slot) -> str:
        if isinstance(piece, str):
            return piece
        is_figure = piece.expression in quoted or any(f"({each}" in piece.expression for each in quoted)
        return _FIGURE if is_figure and piece.expression not in chosen else "…"

    text = " ".join("".join(map(typed, pieces(beat.template))).split())
    return [sentence for sentence in re.split(r"(?<=[.?!]) ", text) if _FIGURE in sentence]


def unclaimed_judgements(chapter: Chapter) -> Iterator[Problem]:
    for beat in chapter.beats:
        if beat.claims or re.search("[<>]|==", beat.condition):
            continue
        for sentence in _typed_sentences(beat, chapter):
            if not sentence.endswith("?") and (judgement := _JUDGEMENT.search(sentence)):
                message = (
                    f'"{judgement[0].replace(_FIGURE, "…")}" compares or judges a figure, and nothing '
                    "holds it true. Add a `claim:`, or derive the words with `times_as` or `compare`."
                )
                yield Problem(beat.place, f"{message} [unclaimed-judgement]", "warning")


def unhedged_stand_ins(chapter: Chapter) -> Iterator[Problem]:
    for beat in chapter.beats:
        for quote in () if _GUESS.search(beat.text) else beat.quotes:
            figure = quote.figure
            if figure.illustrative or (figure.stand_in and not _ESTIMATE.search(beat.text)):
                message = (
                    f"`{quote.expression}` is {'illustrative' if figure.illustrative else 'inferred'} on "
                    "this card, and is spoken as a fact. Add `| hedged`, or guard it with `.stand_in`."
                )
                yield Problem(beat.place, f"{message} [unhedged-stand-in]", "warning")


def unexplained_figures(chapter: Chapter) -> Iterator[Problem]:
    for beat in chapter.beats:
        for note in figure_notes(beat.quotes, chapter.spec):
            if not (note.arithmetic or note.meaning or any(given.source for given in note.givens)):
                message = (
                    f"`{note.expression}` would open to no arithmetic and no source. Work it out from "
                    "figures, or say what was counted in its docstring."
                )
                yield Problem(beat.place, f"{message} [unexplained-figure]", "warning")
