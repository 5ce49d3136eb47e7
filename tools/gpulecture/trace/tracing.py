"""Runs a plan in the interpreter: the shown size for the picture, and the real one for the figures."""

from dataclasses import replace

import triton

from gpulecture.trace.arguments import contents
from gpulecture.trace.counting import counted, in_launch_order
from gpulecture.trace.extraction import Project
from gpulecture.trace.interpreter.machine import Machine
from gpulecture.trace.reference import expected_results, largest_error, tolerance_of
from gpulecture.trace.refusal import Refusal
from gpumodel.digest import digest
from gpumodel.traces.events import MAX_PROGRAMS, MAX_TILE, Array, Program, Run, Tile
from gpumodel.traces.launch import Plan
from gpumodel.traces.record import Trace

_SHOWN_EFFORT = 1.5


def _shown_run(machine: Machine, plan: Plan) -> tuple[Run, set[str]]:
    """With it, the arrays that were written. Only a reference needs the programs that are not recorded."""
    launch, recorder = plan.shown, machine.recorder
    memory, programs, written = machine.load(launch), list[Program](), set[str]()
    # A `shown:` that is given is meant to be seen whole. The real size may take too long for that.
    effort = _SHOWN_EFFORT if launch == plan.real else float("inf")
    recorder.recording, complete = True, True
    for program in in_launch_order(launch.grid):
        recorder.recording &= len(programs) < MAX_PROGRAMS and recorder.effort < effort
        if not recorder.recording and not plan.reference:
            complete = False
            break
        machine.run(program, "real" if launch == plan.real else "shown")
        written.update(name for name, direction in recorder.touched if direction == "written")
        complete = recorder.recording
        if complete or not programs:
            programs.append(Program(program, tuple(recorder.events)))
    arrays = []
    for spec in launch.arrays:
        before = after = Tile(spec.dtype, spec.shape)
        if spec.size <= MAX_TILE:
            before, after = (
                Tile.of(spec.dtype, contents(spec)),
                Tile.of(spec.dtype, memory.by_name[spec.name].whole()),
            )
        arrays.append(Array(spec.name, before, after))
    return Run(launch.grid, tuple(arrays), tuple(programs), complete), written


def traced(project: Project, plan: Plan) -> Trace:
    machine = Machine(project, plan)
    run, written = _shown_run(machine, plan)
    if not machine.writer.functions or machine.writer.functions[0].file not in project.files:
        raise Refusal(f"`{plan.kernel}` comes from an installed package. Name its own file.", key="source")
    results = machine.recorder.memory.by_name
    counts = counted(machine, plan.real)
    fingerprint = digest(
        sorted(project.code), plan.kernel, replace(plan.real, sizes={}), plan.options, plan.constants
    )
    error = None
    if plan.reference:
        expected = expected_results(project, plan, plan.shown, written)
        found = {name: buffer.whole() for name, buffer in results.items() if name in expected}
        error = largest_error(expected, found, tolerance_of(plan))
    return Trace(
        triton.__version__, project.files, fingerprint, plan, machine.writer.listing, run, counts, error
    )
