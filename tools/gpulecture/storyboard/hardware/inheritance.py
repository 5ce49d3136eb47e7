"""Warns of what a lecture says about a creator's card on the strength of the card that it extends."""

from collections.abc import Iterator, Sequence

from gpulecture.problems import Problem
from gpulecture.storyboard.script import Beat, Chapter
from gpumodel.figure import Figure
from gpumodel.hardware.solving import input_of
from gpumodel.hardware.what_if import InheritedWord
from gpumodel.model import FIELDS, Model
from gpumodel.printing import printed
from gpumodel.templates import Slot, pieces


def inherited_figures(chapters: Sequence[Chapter]) -> list[Problem]:
    """One warning for the whole lecture, at the first beat that speaks one."""
    spoken = [
        (beat, each)
        for chapter in chapters
        for beat in chapter.beats
        for each in _spoken(beat, chapter.spec.model)
    ]
    if not spoken:
        return []
    listed = "".join(f"\n    {line}" for line in sorted({line for _, line in spoken}))
    message = (
        f"The lecture speaks figures that the {chapters[0].spec.model.gpu.name} only inherits through "
        f"`extends`. State each in its file, even where it is the same. [inherited-figures]{listed}"
    )
    return [Problem(spoken[0][0].place, message, "warning")]


def _spoken(beat: Beat, model: Model) -> Iterator[str]:
    for quote in beat.quotes:
        for figure in _inherited_in(quote.figure, model):
            yield f"{figure.name}: {printed(figure)}, from the {figure.inherited_from}"
    for piece in pieces(beat.template):
        word = model.entries.get(piece.expression) if isinstance(piece, Slot) else None
        if isinstance(piece, Slot) and isinstance(word, InheritedWord):
            yield f"{piece.expression}: {word}"


def _inherited_in(figure: Figure, model: Model) -> Iterator[Figure]:
    if figure.inherited_from:
        yield figure
    # A stated bandwidth is the card's own, whatever wires it was solved with.
    solved = model.entries.get(input_of(figure.name) or "") if figure.name in FIELDS else None
    if not (isinstance(solved, Figure) and solved.solved_from == figure.name):
        for operand in figure.operands:
            yield from _inherited_in(operand, model)
