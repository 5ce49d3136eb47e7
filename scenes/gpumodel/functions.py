"""The functions of expressions that need no hardware."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gpumodel.errors import ModelError
from gpumodel.expressions import as_figure
from gpumodel.figure import Figure
from gpumodel.phrases import agree, compare, times_as, times_the
from gpumodel.printing import printed
from gpumodel.units import NUMBER


def plural(count: object, one: str, many: str | None = None) -> str:
    """A count with its noun: `1 stack`, `5 stacks`."""
    if not isinstance(one, str) or not isinstance(many, str | None):
        raise ModelError('`plural` takes a count, then words in quotes, as in plural(gpu.sms, "SM").')
    number = printed(as_figure(count))
    return f"{number} {one if number == '1' else many or f'{one}s'}"


def _absolute(value: object) -> Figure:
    figure = as_figure(value)
    return -figure if figure < 0 else figure


def _square_root(value: object) -> Figure:
    figure = as_figure(value)
    powers: dict[str, Any] = dict(figure.dimension)
    if figure.value < 0 or any(power % 2 for power in powers.values()):
        raise ModelError(f"`sqrt` needs a plain number or a squared unit, from 0 up, not {printed(figure)}.")
    return replace(figure**0.5, operation="sqrt", operands=(figure,))


def _log2(value: object) -> Figure:
    figure = as_figure(value)
    if figure.value <= 0 or figure.dimension != NUMBER:
        raise ModelError(f"`log2` needs a plain number above zero, not {printed(figure)}.")
    return Figure(math.log2(figure.value), operation="log2", operands=(figure,))


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": _absolute,
    "ceil": lambda value: as_figure(value).rounded("ceil"),
    "floor": lambda value: as_figure(value).rounded("floor"),
    "round": lambda value: as_figure(value).rounded("round"),
    "sqrt": _square_root,
    "log2": _log2,
    "max": lambda first, *rest: max(map(as_figure, (first, *rest))),
    "min": lambda first, *rest: min(map(as_figure, (first, *rest))),
    "plural": plural,
    "agree": agree,
    "compare": compare,
    "times_as": times_as,
    "times_the": times_the,
}
