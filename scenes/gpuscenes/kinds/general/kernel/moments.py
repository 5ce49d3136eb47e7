"""What a program holds and touches at one point of a trace."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from gpumodel.errors import ModelError
from gpumodel.printing import number_text
from gpumodel.traces.events import Access, Event, Program, Tile
from gpumodel.traces.launch import is_float
from gpumodel.traces.listing import Line
from gpumodel.traces.record import Trace
from gpuscenes.kinds.general.arithmetic import Worked
from gpuscenes.kinds.general.digits import computed

Contents = dict[str, NDArray[np.float64]]
"""Each array's values in a row, with NaN where nothing is written yet. One that is too large is left out."""

_MOST_INPUTS, _MOST_RESULTS, _MOST_TURNS, _LONGEST_RANGE = 4, 3, 10, 64
_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*(?!\w|=[^=]|\.(?:dtype|type|shape)\b)")
_CALLED_NUMBER = re.compile(r"(?<![\w.])(-?\d[\d.]*)(?=\.[a-z_]+\()")
_RANGE = re.compile(r"\barange\(0, *(\w+)\)")


@dataclass(frozen=True)
class Held:
    """A tile in a program's hands. One that is loaded or stored has its `access`, and may have no name.

    Its `stray` places lie out of bounds, or hold what follows from a load that did. Its `padding` follows
    from a load's masked places, and is `filled` if that load said what they hold. `sums` has each place's
    arithmetic, if it can be written out.
    """

    name: str
    tile: Tile
    access: Access | None = None
    made_by: Literal["", "lanes", "tensor"] = ""
    stray: tuple[int, ...] = ()
    padding: tuple[int, ...] = ()
    filled: bool = False
    sums: tuple[Worked, ...] = ()


@dataclass(frozen=True)
class Moment:
    """One line or one turn of a loop: `inputs` and `scalars` go in, and `results` come out.

    `working` is the line's expression with its scalars filled in, if it has any. `aim` is the next
    access whose offsets or mask it makes. Inputs that are only `kept` in sight are named there.
    """

    program: tuple[int, ...]
    line: int
    turns: tuple[int, ...]
    scalars: dict[str, float]
    inputs: tuple[Held, ...]
    results: tuple[Held, ...]
    accesses: tuple[Access, ...]
    before: Contents
    after: Contents
    taken: bool | None = None
    working: str = ""
    returns: bool = False
    aim: Access | None = None
    event: int = 0
    kept: tuple[str, ...] = ()


def places(access: Access, *, live: bool = True) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The tile's places that take part, or those that are masked, and their offsets into the array."""
    offsets, mask = access.offsets.values, access.mask.values
    if offsets is None or mask is None:
        return np.zeros(0, np.int64), np.zeros(0, np.int64)
    chosen = np.flatnonzero(mask.ravel() == live)
    return chosen, offsets.ravel()[chosen].astype(np.int64)


def first_contents(trace: Trace) -> Contents:
    accesses = [access for program in trace.shown.programs for access in program.accesses]
    outputs = {a.array for a in accesses} - {a.array for a in accesses if a.kind != "store"}
    return {
        array.name: np.full(values.size, np.nan) if array.name in outputs else values.astype(float).ravel()
        for array in trace.shown.arrays
        if (values := array.before.values) is not None
    }


def written(contents: Contents, accesses: Iterable[Access]) -> Contents:
    """The arrays after these accesses."""
    contents = dict(contents)
    for access in accesses:
        if access.kind == "load" or access.array not in contents or access.values.values is None:
            continue
        cells = contents[access.array] = contents[access.array].copy()
        chosen, offsets = places(access)
        inside = (offsets >= 0) & (offsets < cells.size)
        offsets, values = offsets[inside], computed(access.values.values)[chosen[inside]]
        if access.operation in ("add", "min", "max"):
            {"add": np.add, "min": np.minimum, "max": np.maximum}[access.operation].at(cells, offsets, values)
        else:  # What a bitwise atomic or a compare-and-swap leaves is not drawn.
            cells[offsets] = values if access.operation in ("", "xchg") else np.nan
    return contents


def telling_program(trace: Trace) -> Program:
    """The one with most to show: it strays out of bounds, runs longest, or meets a mask."""

    def interest(program: Program) -> tuple[bool, int, bool]:
        accesses = program.accesses
        masked = any(each.active < each.mask.size for each in accesses)
        return any(each.outside for each in accesses), len(program.events), masked

    programs = trace.shown.programs
    # The first program's offsets start at zero, which hides how they are worked out.
    return max((*programs[1:], programs[0]), key=interest)


def find_program(trace: Trace, wanted: Sequence[int]) -> Program:
    """By its ids, or by one number in launch order."""
    programs = trace.shown.programs
    if not wanted:
        return telling_program(trace)
    for number, program in enumerate(programs):
        if tuple(wanted) in (program.id, (number,)):
            return program
    raise ModelError(
        f"There is no program {list(wanted)} at the shown size. "
        f"They run from {list(programs[0].id)} to {list(programs[-1].id)}."
    )


def _runs_of(trace: Trace, program: Program, line: int) -> list[int]:
    runs = [index for index, event in enumerate(program.events) if event.line == line]
    if not runs:
        other = next((p for p in trace.shown.programs if any(e.line == line for e in p.events)), None)
        mend = f"Program {list(other.id)} does." if other else "No program does at the shown size."
        raise ModelError(f"Program {list(program.id)} never runs `{trace.listing.lines[line].name}`. {mend}")
    return runs


def _numbered(runs: list[int], turn: int | str, name: str) -> int:
    if isinstance(turn, int) and turn > len(runs):
        raise ModelError(f"There is no turn {turn} of `{name}`: this program's last is {len(runs)}.")
    return turn - 1 if isinstance(turn, int) else len(runs) - 1


def _variables(trace: Trace, events: Sequence[Event], line: int) -> dict[str, Tile]:
    """Those of the line's own function, after these events."""
    lines = trace.listing.lines
    given = trace.plan.shown.scalars.items() if lines[line].function == 0 else ()
    known = {
        name: Tile.of("bool" if isinstance(value, bool) else "fp64", np.array(value))
        for name, value in given
        if isinstance(value, int | float)
    }
    for event in events:
        if lines[event.line].function == lines[line].function:
            known.update(event.assigned)
    return known


def _scalar(tile: Tile | None) -> float | None:
    if tile is None or tile.shape or tile.array or tile.values is None:
        return None
    return bool(tile.values) if tile.dtype == "bool" else float(tile.values)


def scalar_text(value: float) -> str:
    return str(value) if isinstance(value, bool) or not np.isfinite(value) else number_text(value)


def _alike(one: Tile, other: Tile) -> bool:
    return not one.array and (one.size, one.data) == (other.size, other.data)


def _with_accesses(held: Sequence[Held], event: Event, *, loads: bool) -> tuple[list[Held], list[Held]]:
    """Each variable with the access that moves just its values, and then the accesses that have no name."""
    named, nameless = list(held), []
    for access in (each for each in event.accesses if (each.kind == "load") == loads):
        alike = (i for i, each in enumerate(named) if not each.access and _alike(each.tile, access.values))
        # Where a line also computes, equal values are a coincidence.
        if (index := next(alike, None)) is None or (event.cost.flops and access.kind != "atomic"):
            nameless.append(Held("", access.values, access))
        else:
            named[index] = replace(named[index], access=access, made_by="")
    return named, nameless


def _expression(line: Line) -> str:
    return re.sub(
        r"^(?:for .*? in |(?:el)?if |while |return |[\w, ()]+ = )", "", " ".join(line.text.split())
    ).removesuffix(":")


def _outside(access: Access | None) -> set[int]:
    flags = access.outside.values if access and access.outside else None
    return set() if flags is None else set(np.flatnonzero(flags).tolist())


def _strays(trace: Trace, events: Sequence[Event]) -> dict[str, set[int]]:
    """For each variable, the places that follow from a load out of bounds. The last line's are under ""."""
    strays: dict[str, set[int]] = {}
    for event in events if trace.plan.keeps_out_of_bounds else ():
        read = (
            strays.get(name, set()) for name in _NAME.findall(_expression(trace.listing.lines[event.line]))
        )
        found = set[int]().union(*read, *(_outside(each) for each in event.accesses if each.kind == "load"))
        strays |= dict.fromkeys(["", *(name for name, _ in event.assigned)], found)
    return strays


def _marked(held: Held, inherited: Iterable[int]) -> Held:
    return replace(
        held, stray=tuple(sorted(at for at in {*inherited, *_outside(held.access)} if at < held.tile.size))
    )


def _paddings(trace: Trace, events: Sequence[Event]) -> dict[str, tuple[tuple[int, ...], bool]]:
    """For each vector that follows place by place from a masked load, its `padding` and `filled`."""
    found: dict[str, tuple[tuple[int, ...], bool]] = {}
    lengths: dict[str, int] = {}
    for event in events:
        source = _expression(trace.listing.lines[event.line])
        origins = [(lengths[name], found[name]) for name in _NAME.findall(source) if name in found]
        origins += [
            (each.mask.size, (masked, "other" in source))
            for each in event.accesses
            if each.kind == "load" and (masked := tuple(places(each, live=False)[0].tolist()))
        ]
        for name, tile in event.assigned:
            found.pop(name, None)
            alike = (padding for length, padding in origins if tile.shape == (length,) and not event.dots)
            if is_float(tile.dtype) and not tile.array and (padding := next(alike, None)):
                found[name], lengths[name] = padding, tile.size
    return found


def _padded(held: Held, paddings: dict[str, tuple[tuple[int, ...], bool]]) -> Held:
    padding, filled = paddings.get(held.name, ((), False))
    return replace(held, padding=padding, filled=filled)


def held_after(trace: Trace, events: Sequence[Event], line: int) -> list[Held]:
    """The tiles and floats that these events leave in the line's function, oldest first."""
    strays, paddings, known = (
        _strays(trace, events),
        _paddings(trace, events),
        _variables(trace, events, line),
    )
    names = dict.fromkeys(name for event in reversed(events) for name, _ in event.assigned if name in known)
    return [
        _padded(_marked(Held(name, tile), strays.get(name, ())), paddings)
        for name in reversed(names)
        if (tile := known[name]).shape or tile.array or is_float(tile.dtype)
    ]


def _aim(event: Event, later: Sequence[Event]) -> Access | None:
    made = [tile for _, tile in event.assigned if len(tile.shape) == 1 and not is_float(tile.dtype)]
    if event.accesses or not made or made[-1].array or (values := made[-1].values) is None:
        return None
    for access in (a for each in later if each.turns == event.turns for a in each.accesses):
        used = (access.mask if made[-1].dtype == "bool" else access.offsets).values
        if used is not None and np.array_equal(used, values):
            # Offsets know nothing yet of the mask that will go with them.
            every = Tile.of("bool", np.ones(values.shape, bool))
            return access if made[-1].dtype == "bool" else replace(access, mask=every)
    return None


def _operands(source: str, known: dict[str, Tile]) -> Iterator[Held]:
    """The tiles that an expression reads, each turned as it is used."""
    for name in dict.fromkeys(_NAME.findall(source)):
        if (tile := known.get(name)) is not None and (tile.shape or tile.array):
            upright = len(tile.shape) == 1 and re.search(rf"\b{name}\[:, ?None\]", source)
            yield Held(name, replace(tile, shape=(tile.size, 1)) if upright else tile)
    for bound in dict.fromkeys(_RANGE.findall(source)):
        length = int(bound) if bound.isdecimal() else _scalar(known.get(bound)) or 0
        if 0 < length <= _LONGEST_RANGE and not re.fullmatch(rf"\w+\.arange\(0, *{bound}\)", source):
            yield Held(f"arange(0, {int(length)})", Tile.of("int32", np.arange(length)))


def _working(source: str, scalars: dict[str, float], program: tuple[int, ...]) -> str:
    def filled(match: re.Match[str]) -> str:
        value = scalars.get(match[0])
        if value is None or re.match(r" *[-+*/]+=", source[match.end() :]):
            return match[0]
        text = scalar_text(value).replace(",", "")
        stands_alone = source[: match.start()].rstrip()[-1:] in "(,=" and not source.startswith(
            " **", match.end()
        )
        return f"({text})" if value < 0 and not stands_alone else text

    ids = (*program, 0, 0)
    text = re.sub(
        r"\w+\.program_id\((?:axis=)?([012])\)", lambda m: str(ids[int(m[1])]), _NAME.sub(filled, source)
    )
    return (
        ""
        if text == source or text.isdecimal() or text in ("True", "False")
        else _CALLED_NUMBER.sub(r"(\1)", text).replace("tl.", "")
    )


def _made(name: str, tile: Tile, event: Event) -> Held:
    return Held(name, tile, made_by="tensor" if event.dots else "lanes")


def line_moment(trace: Trace, program: Program, line: int, turn: int | str) -> Moment:
    runs, statement = _runs_of(trace, program, line), trace.listing.lines[line]
    index = runs[_numbered(runs, turn, statement.name)]
    event, earlier = program.events[index], program.events[:index]
    known = _variables(trace, earlier, line)
    source = _expression(statement)
    scalars = {
        name: value for name in _NAME.findall(source) if (value := _scalar(known.get(name))) is not None
    }
    assigned = [_made(name, tile, event) for name, tile in event.assigned if name != "_"]
    results, loaded = _with_accesses(assigned, event, loads=True)
    operands, stored = _with_accesses(list(_operands(source, known)), event, loads=False)
    results += [replace(each, made_by="lanes" if event.cost.flops else "") for each in stored]
    results += [each for each in operands if each.access]
    operands = [each for each in operands if not each.access and (each.tile.shape or not event.accesses)]
    if loaded or (stored and any(is_float(each.tile.dtype) for each in operands)):
        # Where a line both moves and works, its addresses give way to its data.
        operands = [each for each in operands if is_float(each.tile.dtype)]
    was, now = _strays(trace, earlier), _strays(trace, [*earlier, event]).get("", ())
    inputs = [_marked(each, was.get(each.name, ()) if each.name else ()) for each in (*loaded, *operands)]
    old, new = _paddings(trace, earlier), _paddings(trace, [*earlier, event])
    inputs, results = [_padded(each, old) for each in inputs], [_padded(each, new) for each in results]
    before = written(first_contents(trace), (a for each in earlier for a in each.accesses))
    return Moment(
        program.id, line, event.turns, scalars, tuple(inputs[:_MOST_INPUTS]),
        tuple(_marked(each, now) for each in results[-_MOST_RESULTS:]), event.accesses,
        before, written(before, event.accesses), event.taken,
        "" if event.accesses else _working(source, scalars, program.id), statement.kind == "return",
        _aim(event, program.events[index + 1 :]), index,
    )  # fmt: skip


def _turns(program: Program, heads: list[int]) -> Iterator[tuple[int, list[Event]]]:
    for head in heads:
        turns, stop = program.events[head].turns, head + 1
        while (
            stop < len(program.events)
            and stop not in heads
            and program.events[stop].turns[: len(turns)] == turns
        ):
            stop += 1
        yield head, list(program.events[head:stop])


def _stored_later(trace: Trace, program: Program, start: int, line: int) -> set[str]:
    """The variables whose last values are written to an array, from this event on."""
    stored = [a.values for each in program.events[start:] for a in each.accesses if a.kind != "load"]
    final = _variables(trace, program.events, line)
    return {name for name, tile in final.items() if any(_alike(tile, each) for each in stored)}


def loop_moments(trace: Trace, program: Program, line: int, turn: int | str) -> tuple[Moment, ...]:
    """From this turn on: what each loads, and the values that the loop carries. Long ones are thinned out."""
    statement = trace.listing.lines[line]
    if statement.kind != "loop":
        raise ModelError(f"`{statement.name}` is not the head of a loop.")
    heads = [index for index in _runs_of(trace, program, line) if program.events[index].taken is None]
    turns = list(_turns(program, heads))[_numbered(heads, turn, statement.name) :]
    if len(turns) > _MOST_TURNS:
        turns = [turns[round(each)] for each in np.linspace(0, len(turns) - 1, _MOST_TURNS)]
    carried = _variables(trace, program.events[: min(heads, default=0)], line)
    kept = _stored_later(trace, program, heads[-1], line) if heads else set()
    moments = []
    for head, events in turns:
        own = [
            event for event in events[1:] if trace.listing.lines[event.line].function == statement.function
        ]
        latest = {name: _made(name, tile, event) for event in own for name, tile in event.assigned}
        results = [each for name, each in latest.items() if name in carried and not each.tile.array]
        results = [each for each in results if is_float(each.tile.dtype) or each.name in kept] or results
        accesses = tuple(access for event in events for access in event.accesses)
        last = {(event.line, a.kind, a.array): a for event in events for a in event.accesses}
        moved = [Held("", a.values, a) for a in last.values()]
        loaded = [each for each in moved if each.access and each.access.kind == "load"]
        results += [each for each in moved if each not in loaded]
        scalars = {name: value for name, tile in events[0].assigned if (value := _scalar(tile)) is not None}
        before = written(first_contents(trace), (a for each in program.events[:head] for a in each.accesses))
        moments.append(
            Moment(
                program.id, line, events[0].turns, scalars, tuple(loaded[:_MOST_INPUTS]),
                tuple(results[-_MOST_RESULTS:]), accesses, before, written(before, accesses), event=head,
            )
        )  # fmt: skip
    return tuple(moments)
