"""A figure's arithmetic, down to the given figures that it follows from."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpumodel.units import NUMBER, WORK

_DIGITS = 4
_MOST_TERMS = 6
_MOST_STEPS = 4
_IN_WORDS = {"floor": "rounded down", "ceil": "rounded up", "round": "rounded"}
_BINDING = {"+": 1, "−": 1, "×": 2, "÷": 2, "^": 3}


@dataclass(frozen=True)
class Working:
    """One step, as in `gpu.sms × gpu.sm.fp32_lanes` and `132 × 128`."""

    figure: Figure
    in_names: str
    in_values: str


def _is_term(figure: Figure) -> bool:
    return bool(figure.name) or not figure.operands


def _formula(figure: Figure, term: Callable[[Figure], str]) -> str:
    def operand(each: Figure, *, last: bool) -> str:
        if _is_term(each):
            return term(each)
        inner, outer = _BINDING.get(each.operation, 4), _BINDING.get(figure.operation, 0)
        regroups = inner == outer and (figure.operation == "^" or (last and figure.operation in "−÷"))
        return f"({_formula(each, term)})" if inner < outer or regroups else _formula(each, term)

    first, *rest = figure.operands
    texts = [operand(first, last=False), *(operand(each, last=True) for each in rest)]
    if figure.operation in _BINDING:
        return f" {figure.operation} ".join(texts)
    return texts[0] if figure.operation == "=" else f"{figure.operation}({', '.join(texts)})"


def _named_parts(figure: Figure) -> Iterator[Figure]:
    for operand in figure.operands:
        if operand.name:
            yield operand
        yield from _named_parts(operand)


def value_text(figure: Figure) -> str:
    """With enough digits to follow the arithmetic, and a count in full."""
    is_count = figure.dimension == NUMBER and figure.whole
    if is_count and abs(figure.value) < 1e9:
        return printed(figure, unit="")
    if figure.dimension == WORK and abs(figure.value) < 1e6:
        return printed(figure, unit="FLOP")
    return printed(figure, digits=_DIGITS)


def workings(figure: Figure) -> list[Working]:
    """The figure's own step, then one for each named figure in it that is itself derived."""
    steps = {each.name: each for each in (figure, *_named_parts(figure)) if each.operands}
    return [
        Working(step, _formula(step, lambda term: term.name or value_text(term)), _formula(step, value_text))
        for step in steps.values()
    ]


def _terms(figure: Figure) -> Iterator[Figure]:
    for operand in figure.operands:
        yield from [operand] if _is_term(operand) else _terms(operand)


def _summands(figure: Figure) -> Iterator[Figure]:
    for operand in figure.operands:
        yield from _summands(operand) if operand.operation == "+" and not operand.name else [operand]


def _tidied(figure: Figure) -> Figure:
    """Equal summands are gathered, and the 0 that a sum starts from is left out."""
    if figure.operation == "+":
        alike: dict[tuple[str, float], list[Figure]] = {}
        for each in filter(None, _summands(figure)):
            alike.setdefault((each.name, each.value), []).append(each)
        parts = [
            _tidied(each[0]) if len(each) == 1 else len(each) * _tidied(each[0]) for each in alike.values()
        ]
        if len(parts) == 1 and not figure.name:
            return parts[0]
        return replace(figure, operands=tuple(parts))
    return replace(figure, operands=tuple(map(_tidied, figure.operands)))


def _cut(figure: Figure, depth: int) -> Figure:
    """With what lies deeper than `depth` already worked out."""
    if not depth:
        return replace(figure, operands=())
    parts = (each if each.name else _cut(each, depth - 1) for each in figure.operands)
    return replace(figure, operands=tuple(parts))


def short_workings(figure: Figure, meanings: Mapping[str, str]) -> list[tuple[Working, str]]:
    """The first few steps, each short enough to follow, and each also with its terms' meanings."""

    def in_words(term: Figure) -> str:
        meaning = meanings.get(term.name)
        return f"{value_text(term)} [{meaning}]" if meaning else value_text(term)

    steps: list[tuple[Working, str]] = []
    waiting = [_tidied(figure)]
    for whole in waiting:
        if not whole.operands or len(steps) == _MOST_STEPS:
            continue
        cuts = [_cut(whole, depth) for depth in range(_MOST_TERMS, 0, -1)]
        step = next((cut for cut in cuts if len(list(_terms(cut))) <= _MOST_TERMS), cuts[-1])
        words = _formula(step, in_words)
        for function, said in _IN_WORDS.items():
            words = words.replace(f"{function}(", f"{said} from (")
        in_bits = any(term.notation == "bits" for term in _terms(step))
        if in_bits and step.operation == "×" and step.notation != "bits":
            words += " ÷ 8 [bits in a byte]"
        names = _formula(step, lambda term: term.name or value_text(term))
        steps.append((Working(step, names, _formula(step, value_text)), words))
        for term in _terms(step):
            if term.name and all(term.name != each.name for each in waiting):
                waiting.append(term)
    return steps


def written_out(figure: Figure) -> list[Figure | str]:
    """One short step as its operands and the signs between them. A given figure has none."""
    while figure.operation == "=":
        figure = figure.operands[0]
    steps = short_workings(figure, {})
    if not steps:
        return []
    step = steps[0][0].figure
    operands = iter(_terms(step))
    signs = re.findall(r"\w*\(|\S", _formula(step, lambda _: "#"))
    return [next(operands) if sign == "#" else sign for sign in signs]


def givens(figure: Figure) -> list[Figure]:
    """The stated figures that it rests on, each once."""
    return list({origin.name: origin for origin in figure.origins() if origin.name}.values())
