"""An idealised race: every lane does one step on every tick, and nothing waits for memory."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.figure import Figure
from gpuscenes.geometry import Array
from gpuscenes.kind import SceneData, SceneKind, Step
from gpuscenes.kinds.basics.latency_throughput.data import Seats

_MOST_TASKS = 10**8
_SWEEP_POINTS = 500
_LONG_SWEEP = 250
_FEWEST_CPU_LANES = 16


class CoresVsLanesParameters(Seats):
    task_steps: int = Field(1000, ge=100, le=10_000, description="Arithmetic steps in each task")


@dataclass(frozen=True)
class Sweep:
    """Seconds on each chip, as the number of tasks grows."""

    tasks: Array
    cpu: Array
    gpu: Array


class CoresVsLanesData(SceneData[CoresVsLanesParameters]):
    @property
    def cpu_single(self) -> Figure:
        """One task's time on the CPU, at its boost clock."""
        cpu = self._model.cpu
        return float(self._steps(1, cpu.fp32_lanes)) / cpu.boost_clock

    @property
    def gpu_single(self) -> Figure:
        """One task's time on the GPU, with its launch."""
        gpu = self._model.gpu
        return gpu.launch_overhead + float(self._steps(1, gpu.fp32_lanes)) / gpu.clock

    @property
    def lead(self) -> Figure:
        """How many times faster the GPU is, once both are full."""
        return self._model.gpu.peak.fp32 / self._model.cpu.peak.fp32

    @cached_property
    def crossover(self) -> int:
        """The fewest tasks on which the GPU is the faster, counted trip by trip, or 0 if it never is."""
        cpu = self._model.cpu
        # The CPU's time rises only where it needs a second core, or one more trip.
        trips = np.arange(1, _MOST_TASKS, int(cpu.fp32_lanes))
        tasks = np.append(trips, int(cpu.lanes_per_core) + 1)
        wins = tasks[self._gpu_seconds(tasks) < self._cpu_seconds(tasks)]
        return int(wins.min()) if len(wins) else 0

    @cached_property
    def sweep(self) -> Sweep:
        """Both chips' times, for jobs up to a little past the crossover."""
        return self._sweep(max(1.3 * self.crossover, 2.5 * float(self._model.gpu.fp32_lanes)))

    @cached_property
    def long_sweep(self) -> Sweep:
        """Both chips' times, for jobs so large that the launch hardly matters."""
        return self._sweep(_LONG_SWEEP * self.sweep.tasks[-1])

    @property
    def cpu_trips(self) -> Figure:
        """The trips that the CPU needs for as many tasks as the GPU has lanes."""
        return (self._model.gpu.fp32_lanes / self._model.cpu.fp32_lanes).rounded("ceil")

    def _sweep(self, most: float) -> Sweep:
        marks = [max(1, self.crossover), int(self._model.gpu.fp32_lanes)]
        tasks = np.union1d(np.linspace(1, most, _SWEEP_POINTS).round(), marks)
        return Sweep(tasks, self._cpu_seconds(tasks), self._gpu_seconds(tasks))

    def _refuse_undrawable(self) -> None:
        # The crossover is sought trip by trip.
        if self._model.cpu.fp32_lanes < _FEWEST_CPU_LANES:
            raise ModelError(f"The CPU needs at least {_FEWEST_CPU_LANES} lanes in all. Raise `cpu.cores`.")

    def _steps(self, tasks: ArrayLike, lanes: Figure) -> Array:
        steps: Array = np.ceil(np.asarray(tasks) / int(lanes)) * self.parameters.task_steps
        return steps

    def _cpu_seconds(self, tasks: ArrayLike) -> Array:
        """One core alone may boost; more hold the all-core clock."""
        cpu = self._model.cpu
        alone = np.asarray(tasks) <= int(cpu.lanes_per_core)
        return self._steps(tasks, cpu.fp32_lanes) / np.where(
            alone, cpu.boost_clock.to("Hz"), cpu.clock.to("Hz")
        )

    def _gpu_seconds(self, tasks: ArrayLike) -> Array:
        gpu = self._model.gpu
        return gpu.launch_overhead.to("s") + self._steps(tasks, gpu.fp32_lanes) / gpu.clock.to("Hz")


KIND = SceneKind(
    "The car and the bus become a CPU and a GPU, whose times cross as the job grows.",
    CoresVsLanesParameters,
    CoresVsLanesData,
    steps=(
        Step("vehicles", "The car and the bus stand full of passengers."),
        Step("cores", "The vehicles become chips, and the camera enters one of the CPU's cores."),
        Step("lanes", "The camera enters one group of the GPU's lanes."),
        Step("cpu_task", "One task is timed on the CPU."),
        Step("gpu_task", "The same task is timed on the GPU, with its launch."),
        Step("more_tasks", "The job grows on a chart, until the GPU is full."),
        Step("crossover", "It grows until the GPU is the faster.", only_when="scene.crossover > 0"),
        Step("full", "It grows on, and the gap settles at the ratio of the peaks."),
        Step("board_together", "The GPU is a bus again, and a whole crowd boards at once.", aside=True),
    ),
    labels={
        "schematic": "areas illustrative · real counts",
        "ideal": "idealised: one step a tick",
        "key": "passenger = task",
        "seat_key": "seat = lane",
        "cpu_busy": "${cpu.clock}",
        "gpu_busy": "${gpu.clock}",
        "cpu_short": "CPU",
        "gpu_short": "GPU",
        "control": "control",
        "cache": "cache",
        "cpu_clock": "${scene.task_steps} steps at ${cpu.boost_clock}",
        "gpu_clock": "${scene.task_steps} steps at ${gpu.clock}",
        "launch": "launch: ${gpu.launch_overhead}",
        "tasks_axis": "tasks",
        "time_axis": "time to finish",
        "tasks": "tasks",
        "to_win": "tasks for the GPU to win",
        "launch_band": "the GPU's launch",
        "trips": "${plural(trips, 'trip')}",
        "lead": "the CPU's speed",
        "cpu_sum": "${cpu.cores} cores × ${cpu.lanes_per_core} lanes",
        "gpu_sum": "${gpu.sms} groups × ${gpu.sm.fp32_lanes} lanes",
        "arithmetic_only": "arithmetic only · CPU at its all-core clock",
        "in_a_core": "lanes in one core",
        "in_a_group": "lanes in one group",
        "as_long": "as long",
        "lead_sum": "${gpu.peak.fp32 / 2 FLOP * 1 s} ÷ ${cpu.peak.fp32 / 2 FLOP * 1 s} steps a second",
    },
    retired_labels=("log", "cpu", "gpu", "lanes", "boost", "base", "task"),
    things={
        "pair": "The two chips; `pair.2` is the GPU",
        "plot": "The chart's axes",
        "lines": "The two chips' times",
    },
)
