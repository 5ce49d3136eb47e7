"""Where each figure stands in a filled-in template, so that a reader can be shown its arithmetic."""

import ast
from dataclasses import dataclass

from gpulecture.storyboard.yaml.nodes import Scalar
from gpumodel.expressions import Scope, evaluate, parse
from gpumodel.figure import Figure
from gpumodel.templates import Slot, spoken_pieces


@dataclass(frozen=True, eq=False)
class Quote:
    """`text[start:end]` prints `figure`, the value of `expression`, in `unit` if one was chosen."""

    start: int
    end: int
    expression: str
    figure: Figure
    unit: str | None = None


@dataclass(frozen=True)
class Passage:
    text: str
    quotes: tuple[Quote, ...]


def quotes_in(template: Scalar, scope: Scope) -> tuple[Quote, ...]:
    """The spans are those of `Wording.line`'s text, which must have been worked out without a mistake."""
    quotes, before = [], ""
    for piece in spoken_pieces(template.text, scope):
        text = piece.text(scope) if isinstance(piece, Slot) else piece
        if isinstance(piece, Slot):
            expression = _counted(piece.expression)
            value = evaluate(expression, scope)
            if isinstance(value, Figure | int | float):
                start = len(" ".join(f"{before}x".split())) - 1
                end, unit = start + len(" ".join(text.split())), piece.unit_and_digits()[0]
                quotes.append(Quote(start, end, expression, Figure.of(value), unit))
        before += text
    return tuple(quotes)


def _counted(expression: str) -> str:
    """`plural(count, "stack")` and `times_as(ratio, "fast")` give words, and quote their figure."""
    match parse(expression):
        case ast.Call(ast.Name(name), [count, *_]) if name.lower() in ("plural", "times_as", "times_the"):
            return ast.unparse(count)
    return expression
