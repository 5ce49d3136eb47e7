"""The figures that differ: the hardware's, those of `let:`, and those that sentences work out."""

import math
from collections.abc import Iterator

from gpulecture.diff.changes import FigureChange
from gpulecture.storyboard.script import Chapter
from gpumodel.definitions import MY
from gpumodel.errors import ModelError
from gpumodel.expressions import evaluate
from gpumodel.figure import Figure
from gpumodel.model import FIELDS, Model
from gpumodel.printing import printed


def model_changes(before: Model, after: Model) -> Iterator[FigureChange]:
    for name in (*FIELDS, *_own_names(before, after)):
        yield from _change(name, None, _read(before, name), _read(after, name))


def quoted_changes(before: Chapter, after: Chapter) -> Iterator[FigureChange]:
    old, new = (
        {quote.expression: quote.figure for beat in chapter.beats for quote in beat.quotes}
        for chapter in (before, after)
    )
    own = _own_names(before.spec.model, after.spec.model)
    for name in new:
        if name in old and name not in FIELDS and name not in own:
            yield from _change(name, after.id, old[name], new[name])


def _own_names(before: Model, after: Model) -> list[str]:
    return [f"{MY}.{name}" for name in {**before.definitions, **after.definitions}]


def _read(model: Model, name: str) -> Figure | str | None:
    try:
        value = evaluate(name, model.scope)
    except ModelError:
        return None
    if isinstance(value, bool):
        return str(value).lower()
    return value if isinstance(value, Figure | str) else None


def _change(
    name: str, chapter: str | None, old: Figure | str | None, new: Figure | str | None
) -> Iterator[FigureChange]:
    if isinstance(old, Figure) and isinstance(new, Figure):
        if old.dimension != new.dimension or not math.isclose(old.value, new.value, rel_tol=1e-9):
            # Figures that differ must not print alike.
            digits = next((n for n in (None, 6) if printed(old, digits=n) != printed(new, digits=n)), 12)
            yield FigureChange(name, chapter, printed(old, digits=digits), printed(new, digits=digits))
    elif (texts := (_text(old), _text(new)))[0] != texts[1]:
        yield FigureChange(name, chapter, *texts)


def _text(value: Figure | str | None) -> str | None:
    return printed(value) if isinstance(value, Figure) else value
