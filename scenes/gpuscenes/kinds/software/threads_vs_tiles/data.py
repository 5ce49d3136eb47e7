"""The same add, run thread by thread and tile by tile."""

from dataclasses import dataclass
from functools import cached_property

from gpumodel.kernels.sources import VECTOR_ADD_CUDA
from gpumodel.simulators.simt import run_block
from gpuscenes.kind import SceneKind, Step
from gpuscenes.kinds.software.tiled_add import TiledAdd, TiledAddParameters


@dataclass(frozen=True)
class ThreadRun:
    """`lines` are those that the thread ran, counted from 1. It `stores` unless the guard stopped it."""

    index: int
    lines: tuple[int, ...]
    stores: bool


class ThreadsVsTilesData(TiledAdd[TiledAddParameters]):
    @property
    def threads(self) -> int:
        """Threads that cover the same tiles, one to a position."""
        return self.programs * self.parameters.block

    @property
    def followed(self) -> int:
        """The program that is followed: the second, unless its tile overhangs the list."""
        return int(2 * self.parameters.block <= self.parameters.length)

    @cached_property
    def runs(self) -> tuple[ThreadRun, ...]:
        """The lines that each simulated CUDA thread ran."""
        size, runs = self.parameters.block, []
        for block in range(self.programs):
            trace = run_block(
                VECTOR_ADD_CUDA,
                self._arguments(),
                threads=size,
                warp_size=self._model.gpu.warp_size,
                block=block,
            )
            for lane in range(size):
                lines = tuple(issue.line for issue in trace.issues if issue.mask[lane])
                index = int(trace.issues[0].values[lane] or 0)
                runs.append(ThreadRun(index, lines, trace.line_of("c[i] =") in lines))
        return tuple(runs)


KIND = SceneKind(
    "CUDA and Triton vector adds run in turn, each lighting the elements that it owns.",
    TiledAddParameters,
    ThreadsVsTilesData,
    steps=(
        Step("one_thread", "One CUDA thread walks its lines and adds one pair."),
        Step("positions", "One Triton program works out its list of positions."),
        Step("one_tile", "That program loads two tiles, and stores their sums."),
        Step("the_rest", "The other threads and programs with whole tiles run, and all are counted."),
        Step("guard", "The last block's spare threads are stopped by the guard.", aside=True),
        Step("the_end", "The last block and the last tile run, with the guard and the mask."),
        Step("underneath", "A program is opened, and shown as a block of threads.", aside=True),
    ),
    labels={
        "small": "tiles of ${scene.block} · real ones are far larger",
        "cuda": "CUDA",
        "triton": "Triton",
        "program": "program ${number}",
        "threads": "threads, one element each",
        "programs": "programs, one tile each",
        "guard_rule": "if (i < n)",
        "mask_rule": "mask = i < n",
        "test": "${i}<${n}",
        "on_chip": "on chip",
        "start": "start = ${scene.followed} × ${scene.block}",
        "junk": "?",
        "not_ours": "not ours",
        "as_block": "= one block",
        "tile": "tile",
        "thread": "thread ${number}",
        "yes": "yes",
        "no": "no",
        "by_you": "you place the threads",
        "by_compiler": "the compiler places them",
    },
    retired_labels=("guard", "index", "mask"),
    things={
        "lists": "The lists, under one thread or program",
        "code": "The lines of the kernel that is running; `code.2` is the second",
        "cuda": "All the threads, with their sums",
        "triton": "All the programs, with their sums",
    },
)
