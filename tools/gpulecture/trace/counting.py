"""Counts the real launch: every program if there is time, and otherwise a sample."""

from collections.abc import Hashable, Iterator
from dataclasses import fields
from itertools import product

from gpulecture.trace import footprints
from gpulecture.trace.footprints import Runs
from gpulecture.trace.interpreter.machine import Machine
from gpulecture.trace.sampling import Tally, grid_total
from gpumodel.traces.events import Cost
from gpumodel.traces.launch import Launch
from gpumodel.traces.ledger import Counts, Footprint

EFFORT = 2.5
"""About how many seconds the programs may take."""


def in_launch_order(grid: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    for later in product(*map(range, grid[:0:-1])):
        yield from ((index, *later[::-1]) for index in range(grid[0]))


class _Census:
    def __init__(self, machine: Machine, launch: Launch) -> None:
        self.machine, self.arrays = machine, {array.name: array for array in launch.arrays}
        self.tallies: dict[tuple[int, ...], Tally] = {}
        self.touched: dict[tuple[str, str], list[Runs]] = {}

    def tally(self, program: tuple[int, ...]) -> Tally:
        if program not in self.tallies:
            self.machine.run(program, "real")
            tally: dict[Hashable, float] = dict(self.machine.recorder.tally)
            for key, parts in self.machine.recorder.touched.items():
                runs = footprints.merged(parts)
                self.machine.recorder.effort += 1e-4 + 3e-8 * sum(map(len, parts))
                self.touched.setdefault(key, []).append(runs)
                tally["sectors", key] = footprints.sectors(runs, self.arrays[key[0]])
                tally["elements", key] = footprints.length(runs)
            self.tallies[program] = tally
        return self.tallies[program]


def _work(tally: Tally) -> Tally:
    """Programs that do the same work may still straddle different numbers of sectors."""
    return {key: n for key, n in tally.items() if not (isinstance(key, tuple) and key[0] == "sectors")}


def counted(machine: Machine, launch: Launch) -> Counts:
    recorder, census = machine.recorder, _Census(machine, launch)
    machine.load(launch)
    recorder.recording, recorder.follows_data, recorder.effort = False, False, 0.0
    # In order while all seem affordable, since a program may wait for an earlier one.
    total: dict[Hashable, float] = {}
    for program in in_launch_order(launch.grid):
        for key, amount in census.tally(program).items():
            total[key] = total.get(key, 0) + amount
        affordable = int(EFFORT * len(census.tallies) / (recorder.effort + 2e-4))
        if launch.programs > affordable:
            break
    if len(census.tallies) < launch.programs:
        census.tally(tuple(length - 1 for length in launch.grid))
        affordable = int(EFFORT * len(census.tallies) / (recorder.effort + 2e-4))
        total = dict(grid_total(launch.grid, census.tally, affordable, lambda: recorder.effort < EFFORT))

    is_sample = len(census.tallies) < launch.programs
    first, *others = map(_work, census.tallies.values())
    uniform = all(other == first for other in others)
    doubts = ["the sampled programs do unequal work"] if is_sample and not uniform else []
    if is_sample and recorder.follows_data:
        doubts.append("the arrays' contents steer its addresses, masks or branches")
    sectors = {}
    for key, samples in census.touched.items():
        array = census.arrays[key[0]]
        if is_sample:
            sums = (round(total.get((what, key), 0)) for what in ("sectors", "elements"))
            sectors[key], is_settled = footprints.whole_launch(samples, array, *sums)
            doubts += (
                [] if is_settled else [f"the sample does not show how much of `{array.name}` is {key[1]}"]
            )
        else:
            sectors[key] = footprints.sectors(footprints.merged(samples), array)
    return Counts(
        sampled=len(census.tallies),
        uniform=uniform,
        doubts=tuple(doubts),
        lines=tuple(
            Cost(*(round(total.get((line, field.name), 0)) for field in fields(Cost)))
            for line in range(len(machine.writer.lines))
        ),
        dot_flops={
            key[1]: round(n) for key, n in total.items() if isinstance(key, tuple) and key[0] == "dots"
        },
        footprints=tuple(
            Footprint(name, sectors.get((name, "read"), 0), sectors.get((name, "written"), 0))
            for name in census.arrays
        ),
        out_of_bounds=round(total.get("out_of_bounds", 0)),
    )
