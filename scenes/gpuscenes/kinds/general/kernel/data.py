"""A traced launch, and what each beat chooses of it."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import Annotated, Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from gpumodel.errors import ModelError, suggestion
from gpumodel.figure import Figure
from gpumodel.node import Node
from gpumodel.traces.events import Access, Program, Tile
from gpumodel.traces.launch import ArraySpec, is_float
from gpuscenes.kind import Parameters, SceneKind, Step
from gpuscenes.kinds.general.kernel import moments, operations, territories
from gpuscenes.kinds.general.kernel.launch import KernelParameters, LaunchFigures
from gpuscenes.kinds.general.kernel.moments import Contents, Held, Moment
from gpuscenes.kinds.general.kernel.source import Row, rows_of
from gpuscenes.kinds.launches import MOST_RIVALS

_MOST_ARRAYS, _LONGEST_STRIP, _MOST_SHARES, _LONGEST_RUN = 8, 24, 16, 12


class OfLaunch(Parameters):
    versus: bool = Field(False, description="Show the chapter's second launch")


class OfRace(OfLaunch):
    measured: bool = Field(True, description="Whether measured times join the prediction")
    verdict: bool = Field(False, description="Keep to the least time and the measured one, and divide them")


class OfSpread(Parameters):
    both: bool = Field(False, description="Race the chapter's two launches, on a chip each")


class OfArray(OfLaunch):
    array: str = Field("", description="The array, by the kernel's name for it; by default, the first")


class OfProgram(OfLaunch):
    program: tuple[int, ...] = Field((), max_length=3, description="The program's id, from 0, on each axis")


class OfCode(OfProgram):
    line: str = Field("", description="A line to light: its name, a piece of its text, or `def`")
    to: str = Field("", description="The last line to light, for a run of them")
    term: str = Field("", max_length=20, description="A new term, to write beside the picture")


class OfLine(OfProgram):
    line: str = Field("", description="The line, by its name or a piece of its text")
    turn: Annotated[int, Field(ge=1)] | Literal["last"] = Field(1, description="The loop's turn, from 1")


class OfWork(OfLine):
    to: str = Field("", description="The last line to run, for several in turn")
    cell: int | None = Field(None, ge=0, description="The place, from 0, whose arithmetic is written out")
    term: str = Field("", max_length=20, description="A new term, to write beside what the line makes")


class OfFigure(Parameters):
    figure: Literal[
        "time_floor", "time", "requested_bytes", "memory_bytes", "flops", "programs", "registers",
        "shared_bytes", "programs_per_sm", "tiles_distinct", "counted_reads", "dot_flops",
    ] = Field("time_floor", description="What to compare")  # fmt: skip


class OfRivals(Parameters):
    baseline: bool = Field(False, description="Add the PyTorch baseline of the chapter's launch")


class Rivals(Node):
    """Each rival's figures, under its file's name with `_` for `-`."""

    def __init__(self, rivals: "tuple[KernelData, ...]") -> None:
        vars(self).update({re.sub(r"\W", "_", each.launch_name): each for each in rivals})


@dataclass(frozen=True)
class Page:
    """One function's rows, and those of them that are lit."""

    function: str
    rows: tuple[Row, ...]
    lit: tuple[int, ...]


@dataclass(frozen=True)
class Operand:
    """An array at both sizes. `reach` is the highest offset to leave room for, which may lie past its end."""

    shown: ArraySpec
    real: ArraySpec
    reach: int


@dataclass(frozen=True)
class Visits:
    """One program's traffic."""

    id: tuple[int, ...]
    accesses: tuple[Access, ...]


def _is_summable(tile: Tile) -> bool:
    values = tile.values
    if values is None or tile.array or not is_float(tile.dtype) or values.ndim != 1:
        return False
    return bool(values.size <= _MOST_SHARES and values.min() >= 0 and 0 < values.sum() < np.inf)


def _summable_lines(program: Program) -> list[int]:
    return [event.line for event in program.events if any(_is_summable(tile) for _, tile in event.assigned)]


class KernelData(LaunchFigures):
    @property
    def has_versus(self) -> bool:
        """Whether the chapter has a second launch."""
        return "versus" in self.parameters._traces

    @cached_property
    def other(self) -> "KernelData":
        """The second launch, with all the same values; without one, the first."""
        return self._of_file(self.parameters.versus, "versus") if self.has_versus else self

    def _of_file(self, file: str, key: str) -> "KernelData":
        alone = self.parameters.model_copy(update={"launch": file, "program": (), "rivals": ()})
        return KernelData(self._model, alone.loaded({"launch": self.parameters._traces[key]}))

    @cached_property
    def _entrants(self) -> "tuple[KernelData, ...]":
        rivals = [self._of_file(file, str(n)) for n, file in enumerate(self.parameters.rivals, 1)]
        return tuple(rivals or dict.fromkeys((self, self.other)))

    @property
    def rival_count(self) -> int:
        """How many rivals there are. Without any, the chapter's own launches stand for them."""
        return len(self._entrants)

    def rival(self, number: int) -> "KernelData":
        return self._entrants[number - 1]

    @cached_property
    def rivals(self) -> Rivals:
        """Each rival, with all the same values, as in `scene.rivals.matmul_16.time` for `matmul-16.yaml`."""
        return Rivals(self._entrants)

    @property
    def all_timed(self) -> bool:
        """Whether the chapter's launch and all its rivals were timed on this very card."""
        return all(each.is_timed for each in (self, *self._entrants))

    @property
    def shortest_time(self) -> Figure:
        """The measured time of the fastest rival."""
        return min(each.time for each in self._entrants)

    @property
    def longest_time(self) -> Figure:
        """The measured time of the slowest rival."""
        return max(each.time for each in self._entrants)

    @property
    def launch_name(self) -> str:
        """The launch file's name, without its folder or ending."""
        return self.parameters.launch.replace("\\", "/").split("/")[-1].rsplit(".", 1)[0] or self.kernel_name

    def page(self, first: int | None = None, last: int | None = None) -> Page:
        listing = self._trace.listing
        function = 0 if first is None else listing.lines[first].function
        rows = rows_of(listing, function)
        ends = [index for index, row in enumerate(rows) if first in row.lines or last in row.lines]
        lit = tuple(range(ends[0], ends[-1] + 1)) if ends else ()
        return Page(listing.functions[function].name, rows, lit)

    def chosen_page(self, chosen: OfCode) -> Page:
        listing = self._trace.listing
        if chosen.line == "def" and not chosen.to:
            return self._signature_page()
        ends = [listing.find(name) for name in (chosen.line, chosen.to) if name]
        if len({listing.lines[end].function for end in ends}) > 1:
            raise ModelError(f"`{chosen.line}` and `{chosen.to}` are in different functions.")
        page = self.page(*ends)
        is_bare = not ends and not page.rows[0].text.startswith("@")
        return replace(page, rows=(Row("@triton.jit", ()), *page.rows)) if is_bare else page

    def territories(self, chosen: OfCode) -> tuple[territories.Territory, ...]:
        """Each program's accesses; or each turn's, of a lit loop or of a launch's only program."""
        ends = [
            self._trace.listing.find(name) for name in (chosen.line, chosen.to) if name not in ("", "def")
        ]
        return territories.of_lines(self._trace, self._program(chosen), ends)

    @property
    def works_in_rows(self) -> bool:
        """Whether every tile in the picture is a short vector or one value."""
        return operations.works_in_rows(self._trace)

    def _signature_page(self) -> Page:
        page = self.page()
        head = takewhile(lambda row: not row.lines, page.rows)
        return replace(page, lit=tuple(n for n, row in enumerate(head) if not row.text.startswith("@")))

    def operands(self) -> tuple[Operand, ...]:
        """The arrays that are touched, and of very many, the busiest."""
        plan, accesses = self._trace.plan, [a for visits in self.visits() for a in visits.accesses]
        real, touched = {each.name: each for each in plan.real.arrays}, [each.array for each in accesses]
        busiest = sorted(dict.fromkeys(touched or real), key=touched.count, reverse=True)[:_MOST_ARRAYS]
        operands = []
        for spec in (each for each in plan.shown.arrays if each.name in busiest):
            tiles = [
                a.offsets.values
                for a in accesses
                if a.array == spec.name and (a.outside or len(spec.shape) == 1)
            ]
            reach = max((int(tile.max()) for tile in tiles if tile is not None), default=0)
            operands.append(Operand(spec, real.get(spec.name, spec), reach))
        return tuple(operands)

    def contents(self) -> Contents:
        return moments.first_contents(self._trace)

    def laid_out(self, chosen: OfArray) -> tuple[str, NDArray[np.float64]]:
        """An array's name, and as many of its first rows as fit on one line."""
        specs = {each.name: each for each in self._trace.plan.shown.arrays}
        name = chosen.array or next(iter(specs), "")
        if name not in specs:
            raise ModelError(f"The kernel has no array `{name}`. {suggestion(name, specs)}")
        spec = specs[name]
        columns = spec.shape[-1] if spec.size > spec.shape[-1] else min(spec.size, _LONGEST_STRIP)
        if name not in self.contents() or (spec.size > spec.shape[-1] and 2 * columns > _LONGEST_STRIP):
            raise ModelError(
                f"`addresses` draws rows of up to {_LONGEST_STRIP // 2} places, and `{name}` is "
                f"{' × '.join(map(str, spec.shape))}. Give it a smaller `shown` size."
            )
        rows = min(spec.size, _LONGEST_STRIP) // columns
        return name, self.contents()[name][: rows * columns].reshape(rows, columns)

    @property
    def has_shares(self) -> bool:
        """Whether any program makes a vector whose values can be laid end to end."""
        return any(_summable_lines(program) for program in self._trace.shown.programs)

    def summed(self, chosen: OfLine) -> tuple[int, Held]:
        """A line and the vector that it makes. Without a line, the last that makes such a one."""
        program = self._program(chosen)
        lines = [self._trace.listing.find(chosen.line)] if chosen.line else _summable_lines(program)[-1:]
        for line in lines:
            for held in reversed(moments.line_moment(self._trace, program, line, chosen.turn).results):
                if held.name and _is_summable(held.tile):
                    return line, held
        raise ModelError(
            f"`shares` needs a line that makes a vector of up to {_MOST_SHARES} finite floats, "
            "none negative and not all zero."
        )

    def visits(self) -> tuple[Visits, ...]:
        return tuple(Visits(program.id, program.accesses) for program in self._trace.shown.programs)

    @property
    def is_shrunk(self) -> bool:
        """Whether the picture is of a smaller launch than the real one."""
        return self._trace.plan.shown != self._trace.plan.real

    def shown_grid(self) -> tuple[int, ...]:
        return self._trace.shown.grid

    def chosen_id(self, chosen: OfProgram) -> tuple[int, ...]:
        return self._program(chosen).id

    def moment(self, chosen: OfLine) -> Moment:
        """Without a line, the first that touches an array."""
        program = self._program(chosen)
        if not program.events:
            raise ModelError(f"Program {list(program.id)} runs no line.")
        first = next((event for event in program.events if event.accesses), program.events[0])
        line = self._trace.listing.find(chosen.line) if chosen.line else first.line
        return self._explained(program, line, chosen.turn)

    def _explained(self, program: Program, line: int, turn: int | str) -> Moment:
        return operations.explained(
            self._trace, program, moments.line_moment(self._trace, program, line, turn)
        )

    def run(self, chosen: OfWork) -> tuple[Moment, ...]:
        """The chosen line, and those that the program runs after it, as far as `to`."""
        first, program = self.moment(chosen), self._program(chosen)
        lines = [event.line for event in program.events]
        goal = self._trace.listing.find(chosen.to) if chosen.to else first.line
        if goal not in lines[first.event : first.event + _LONGEST_RUN]:
            raise ModelError(
                f"The program does not reach `{chosen.to}` within {_LONGEST_RUN} lines of there."
            )
        later = range(first.event + 1, lines.index(goal, first.event) + 1)
        run = first, *(self._explained(program, lines[n], lines[: n + 1].count(lines[n])) for n in later)
        count = run[-1].results[-1].tile.size if run[-1].results else 0
        if chosen.cell is not None and chosen.cell >= count:
            raise ModelError(f"There is no cell {chosen.cell}: this line makes {count}, counted from 0.")
        return run

    def loop(self, chosen: OfLine) -> tuple[Moment, ...]:
        """Without a line, the program's first loop."""
        program, listing = self._program(chosen), self._trace.listing
        heads = [event.line for event in program.events if listing.lines[event.line].kind == "loop"]
        if not (chosen.line or heads):
            raise ModelError(f"Program {list(program.id)} runs no loop.")
        line = listing.find(chosen.line) if chosen.line else heads[0]
        return moments.loop_moments(self._trace, program, line, chosen.turn)

    def _program(self, chosen: OfProgram) -> Program:
        return moments.find_program(self._trace, chosen.program or self.parameters.program)

    def _refuse_undrawable(self) -> None:
        moments.find_program(self._trace, self.parameters.program)

    def _checked(self, step: str, arguments: Any) -> Parameters:
        if getattr(arguments, "versus", False) and not self.has_versus:
            raise ModelError("This chapter has one launch. Give it a second with `versus:` in its `with:`.")
        data = self.other if getattr(arguments, "versus", False) else self
        if isinstance(arguments, OfFigure):
            for each in (self, self.other):
                getattr(each, arguments.figure)
        elif isinstance(arguments, OfRivals):
            if arguments.baseline and not self.has_baseline:
                raise ModelError("No baseline was timed on this card. Add `when: scene.has_baseline`.")
        elif isinstance(arguments, OfCode):
            data.chosen_page(arguments)
            data.territories(arguments)
        elif isinstance(arguments, OfWork):
            data.run(arguments)
        elif isinstance(arguments, OfArray):
            data.laid_out(arguments)
        elif step == "shares":
            data.summed(arguments)
        elif isinstance(arguments, OfLine):
            data.loop(arguments) if step == "loop" else data.moment(arguments)
        elif isinstance(arguments, OfProgram):
            data.chosen_id(arguments)
        elif step in _NEEDS and data is not self and not getattr(data, _NEEDS[step]):
            raise ModelError(f"The second launch has no `{step}`. Add `when: scene.other.{_NEEDS[step]}`.")
        return super()._checked(step, arguments)

    def _thing(self, typed: str) -> str | None:
        """An array or a variable, by the kernel's own name for it."""
        traces = (self._trace, self.other._trace)
        names = {array.name for trace in traces for array in trace.shown.arrays}
        names |= {n for t in traces for p in t.shown.programs for e in p.events for n, _ in e.assigned}
        return typed if typed in names else None


_NEEDS = {"turns": "has_loop", "stages": "has_loop", "roofline": "has_roofline", "sm": "is_compiled"}


def _step(name: str, description: str, takes: type[Parameters] = OfLaunch, needs: str = "") -> Step:
    needs = _NEEDS.get(name, needs)
    return Step(name, description, only_when=needs and f"scene.{needs}", takes=takes)


KIND = SceneKind(
    "Any traced Triton kernel: its code, one program line by line, all programs, and what the launch costs.",
    KernelParameters,
    KernelData,
    steps=(
        _step("code", "The listing, or its lit lines, beside the cells that it drives.", OfCode),
        _step("arrays", "The arrays arrive in main memory, with their real shapes."),
        _step("addresses", "An array lies end to end in memory, with its offsets and its stride.", OfArray),
        _step("grid", "The programs are dealt over the arrays."),
        _step("program", "One program is picked out, with all that it reads and writes.", OfProgram),
        _step(
            "line", "One line runs: tiles are loaded, worked on and stored, and masked places struck.", OfWork
        ),
        _step(
            "shares", "The values that a line makes are laid end to end, and added up.", OfLine, "has_shares"
        ),
        _step("loop", "A loop runs from one turn to its end, faster and faster.", OfLine, "has_loop"),
        _step("all_programs", "All the programs run at once, and the result fills in."),
        _step("sharing", "The programs in flight bring their tiles into L2, where the uses are counted."),
        _step("turns", "Every program's loop is laid out as a row, with the turns that it skips struck."),
        _step("launch", "The real launch's programs pass through the chip."),
        _step(
            "spread", "The SMs that have a program eat through the job, and the rest stand idle.", OfSpread
        ),
        _step("traffic", "Each line's bytes are counted, beside the least that main memory must move."),
        _step("arithmetic", "Each line's FLOP are counted."),
        _step("race", "Memory races arithmetic on one clock, with any measured times.", OfRace),
        _step("roofline", "The kernel rises to its roof, and sinks to any measured speed."),
        _step("sm", "Programs move into one SM until something runs out."),
        _step("compare", "One figure of the two launches, on one scale.", OfFigure, "has_versus"),
        _step("stages", "A loop's tiles pass through as many buffers as it has stages (schematic)."),
        _step("ladder", "The rivals' measured speeds climb towards the card's peak.", OfRivals, "all_timed"),
        _step("contest", "The rivals work through their programs on one clock.", OfRivals, "all_timed"),
    ),
    labels={
        "small": "a small launch",
        "real": "the real launch",
        "estimated": "the real launch, estimated",
        "log_scales": "log scales",
        "measured_note": "log scales · white dots measured",
        "compiled": "as compiled",
        "array": "really ${shape}, ${dtype}",
        "offset": "+${offset}",
        "stride": "stride: ${stride}",
        "in_all": "${total} in all",
        "without_padding": "real places: ${total}",
        "padding": "padding: ${total}",
        "programs": "programs",
        "program": "program ${id}",
        "turn": "turn ${turn}",
        "load": "from ${array}",
        "store": "to ${array}",
        "atomic": "${operation} to ${array}",
        "neighbour": "another tensor",
        "taken": "true",
        "not_taken": "false",
        "finished": "finished",
        "outside": "out of bounds",
        "distinct": "different tiles in ${asked} loads",
        "uses": "×${count}",
        "turns": "turns of the loop",
        "skipped": "turns skipped",
        "turns_run": "turns in all",
        "one_square": "one square: ${plural(count, 'program')}",
        "whole_job": "the whole job",
        "timed": "${name}: ${time}",
        "idle_sms": "SMs idle",
        "slower": "as long",
        "quicker": "as fast",
        "reached": "of the best speed",
        "at_once": "${count} at once",
        "load_entry": "load ${name}",
        "store_entry": "store ${name}",
        "atomic_entry": "update ${name}",
        "rest": "other lines",
        "least_traffic": "main memory, at least",
        "requested": "asked for",
        "flops": "of arithmetic",
        "memory_time": "memory, at best",
        "compute_time": "arithmetic, at best",
        "measured": "measured",
        "baseline": "PyTorch, measured",
        "floor": "at best",
        "rate_axis": "TFLOP/s",
        "intensity_axis": "FLOP per byte",
        "bandwidth": "${gpu.memory.bandwidth}",
        "roof": "${precision}: ${peak}",
        "first": "${scene.launch_name}",
        "second": "${scene.other.launch_name}",
        "warps": "warps: ${each} of ${room}",
        "registers": "registers: ${each} of ${room}",
        "shared": "shared: ${each} of ${room}",
        "blocks": "program slots: ${each} of ${room}",
        "one_program": "one program takes",
        "per_sm": "at once on an SM",
        "spilled": "spilled: ${bytes} a thread",
        "schematic": "schematic",
        "main_memory": "main memory",
        "shared_memory": "shared memory",
        "arithmetic_unit": "arithmetic",
        "buffer": "buffer ${number}",
        "filling": "filling",
        "l2": "L2 cache",
        "waiting": "idle",
        "peak": "peak: ${peak}",
        "library": "PyTorch",
        **{f"rival_{number}": "${name}" for number in range(1, MOST_RIVALS + 1)},
        "compare_counted_reads": "read from main memory, measured",
        "compare_dot_flops": "arithmetic in products",
        "compare_time_floor": "least time",
        "compare_time": "measured time",
        "compare_requested_bytes": "bytes asked for",
        "compare_memory_bytes": "main memory's bytes, at least",
        "compare_flops": "arithmetic",
        "compare_programs": "programs",
        "compare_registers": "registers for each thread",
        "compare_shared_bytes": "shared memory for each program",
        "compare_programs_per_sm": "programs on an SM",
        "compare_tiles_distinct": "different tiles in flight",
    },
    things={
        "code": "The lit lines, or else the listing",
        "memory": "All the arrays. An array or a variable can also be named as the kernel names it",
        "tiles": "What the program holds",
        "programs": "The grid of programs",
        "cache": "L2, with the tiles that the programs in flight share",
        "chip": "The package",
        "bars": "The bars of a count or a race",
    },
)
