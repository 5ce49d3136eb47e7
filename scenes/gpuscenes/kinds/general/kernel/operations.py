"""Adds to a line's moment the arithmetic of each cell that it makes, and earlier values to keep."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gpumodel.errors import ModelError
from gpumodel.traces.events import Event, Program, Tile
from gpumodel.traces.launch import is_float
from gpumodel.traces.record import Trace
from gpuscenes.kinds.general.arithmetic import MOST_CELLS, Reader, Table, given, values_of
from gpuscenes.kinds.general.digits import computed, number_texts
from gpuscenes.kinds.general.kernel.moments import Held, Moment, held_after, scalar_text

_LONGEST_ROW, _MOST_ROWS = 8, 4


def works_in_rows(trace: Trace) -> bool:
    """Whether every tile is a short vector or one value, so that tiles can stand under each other."""
    events = [event for program in trace.shown.programs for event in program.events]
    tiles = [*(t for e in events for _, t in e.assigned), *(a.values for e in events for a in e.accesses)]
    return all(len(tile.shape) <= 1 and tile.size <= _LONGEST_ROW for tile in tiles)


def _operand(held: Held) -> Table | None:
    tile = held.tile
    if tile.values is None or tile.size > MOST_CELLS:
        return None
    values = computed(tile.values)
    texts = [str(bool(v)).lower() for v in values] if tile.dtype == "bool" else number_texts(values)
    texts = ["?" if place in held.stray else text for place, text in enumerate(texts)]
    return given(held.name, values.reshape(tile.values.shape), texts)


def _known(trace: Trace, moment: Moment, variables: Sequence[Held]) -> dict[str, Table]:
    known = {each.name: given("", np.array(0), [each.name]) for each in trace.plan.shown.arrays}
    numbers = {f"program_id({axis})": n for axis, n in enumerate(moment.program)} | moment.scalars
    known |= {name: given("", np.array(n), [scalar_text(n).replace("-", "−")]) for name, n in numbers.items()}
    # A variable keeps its own shape, though the picture may stand it upright.
    tiles = {each.name: _operand(each) for each in (*moment.inputs, *variables)}
    return known | {name: table for name, table in tiles.items() if table is not None}


def _with_sums(trace: Trace, moment: Moment, variables: Sequence[Held], *, in_rows: bool) -> Moment:
    """Only arithmetic that gives the traced values is kept."""
    goal = moment.results[-1].tile if moment.results else None
    if goal is None or goal.values is None or any(each.kind != "store" for each in moment.accesses):
        return moment
    reader = Reader(_known(trace, moment, variables), keeps_folds=in_rows)
    try:
        table = reader.read(trace.listing.lines[moment.line].text)
    except ModelError:
        return moment
    if table.size != goal.size or not table.size or len(table.flat[0].tokens) == 1:
        return moment
    if not np.allclose(values_of(table), computed(goal.values), 0.01, 1e-3, equal_nan=True):
        return moment
    folds = (
        Held(name, Tile.of("fp32", np.array(each.value)), made_by="lanes", sums=(each,))
        for name, each in reader.folds.items()
    )
    last = replace(moment.results[-1], sums=tuple(table.flat))
    return replace(moment, results=(*folds, *moment.results[:-1], last))


def explained(trace: Trace, program: Program, moment: Moment) -> Moment:
    earlier: Sequence[Event] = program.events[: moment.event]
    variables, in_rows = held_after(trace, earlier, moment.line), works_in_rows(trace)
    moment = _with_sums(trace, moment, variables, in_rows=in_rows)
    if not in_rows:
        return moment
    busy = {each.name for each in (*moment.inputs, *moment.results)}
    fresh = {name for each in earlier if each.turns == moment.turns for name, _ in each.assigned}
    idle = [
        each
        for each in variables
        if is_float(each.tile.dtype) and not each.tile.array and each.name in fresh - busy
    ]
    idle.sort(key=lambda each: each.name in moment.scalars)
    kept = idle[::-1][: max(0, _MOST_ROWS - len(moment.inputs) - len(moment.results))]
    order = {each.name: number for number, each in enumerate(variables)}
    inputs = sorted((*kept, *moment.inputs), key=lambda each: order.get(each.name, len(order)))
    return replace(moment, inputs=tuple(inputs), kept=tuple(each.name for each in kept))
