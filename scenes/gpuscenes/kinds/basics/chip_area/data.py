"""Schematic floor plans: the shares are parameters, since no vendor publishes them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

from pydantic import Field

from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

Role: TypeAlias = Literal["control", "arithmetic", "cache"]
ROLES: tuple[Role, ...] = ("control", "arithmetic", "cache")
ROWS, COLUMNS = 12, 20
_CPU_UNIT_ROWS, _GPU_UNIT_ROWS = 6, 2


class ChipAreaParameters(Parameters):
    cpu_control: float = Field(0.4, ge=0.1, le=0.5, description="The share of the CPU that is control")
    cpu_arithmetic: float = Field(0.1, ge=0.05, le=0.3, description="The share of the CPU that is arithmetic")
    gpu_control: float = Field(0.1, ge=0.05, le=0.2, description="The share of the GPU that is control")
    gpu_arithmetic: float = Field(0.5, ge=0.2, le=0.7, description="The share of the GPU that is arithmetic")


@dataclass(frozen=True)
class FloorPlan:
    """Each tile's role in reading order, and each role's share of the tiles."""

    roles: tuple[Role, ...]
    control: float
    arithmetic: float
    cache: float


def _plan(control: float, arithmetic: float, unit_rows: int) -> FloorPlan:
    """Units face each other across the die: control on the outside, then arithmetic, then cache."""
    tiles = unit_rows * COLUMNS // 2
    counts = [round(control * tiles), round(arithmetic * tiles)]
    counts.append(tiles - sum(counts))
    unit = [role for role, count in zip(ROLES, counts, strict=True) for _ in range(count)]
    roles = tuple(
        unit[min(column, COLUMNS - 1 - column) * unit_rows + row % unit_rows]
        for row in range(ROWS)
        for column in range(COLUMNS)
    )
    return FloorPlan(roles, *(count / tiles for count in counts))


class ChipAreaData(SceneData[ChipAreaParameters]):
    @cached_property
    def cpu_plan(self) -> FloorPlan:
        """The CPU's tiles, and the share of each kind, counted on the drawing."""
        return _plan(self.parameters.cpu_control, self.parameters.cpu_arithmetic, _CPU_UNIT_ROWS)

    @cached_property
    def gpu_plan(self) -> FloorPlan:
        """The GPU's tiles, and the share of each kind, counted on the drawing."""
        return _plan(self.parameters.gpu_control, self.parameters.gpu_arithmetic, _GPU_UNIT_ROWS)


KIND = SceneKind(
    "Two equal dies fill with control, cache and arithmetic, in different shares.",
    ChipAreaParameters,
    ChipAreaData,
    steps=(
        Step("dies", "Two empty dies of the same size are cut from a wafer."),
        Step("parts", "The three kinds of tile are named."),
        Step("cpu_control", "The CPU's control is laid."),
        Step("cpu_rest", "Its cache is laid, and arithmetic takes what is left."),
        Step("gpu_lanes", "The GPU's arithmetic is laid."),
        Step("gpu_control", "A little control sends orders along each row."),
        Step("shares", "The GPU's cache is laid, and the shares of arithmetic are compared."),
        Step("one_lane", "A lane is named, and the GPU becomes a real chip with its lanes counted."),
        Step("lanes", "So does the CPU, by way of one of its cores."),
        Step("closer", "One tile of each kind returns.", aside=True),
    ),
    labels={
        "schematic": "schematic · shares illustrative",
        "cpu": "CPU",
        "gpu": "GPU",
        "arithmetic": "arithmetic",
        "arithmetic_job": "does the sums",
        "control": "control",
        "control_job": "picks the next step",
        "cache": "cache",
        "cache_job": "keeps numbers close",
        "cpu_lanes": "lanes, ${cpu.cores}-core CPU",
        "gpu_lanes": "lanes, ${gpu.short_name}",
        "ways": "ways the code might go",
        "guess": "its guess",
        "memory": "memory",
        "far": "a long wait",
        "share": "${share | %, 2 digits} arithmetic",
        "lane": "lane",
        "order": "add",
        "same_order": "multiply",
        "in_a_core": "lanes in one core",
        "real_counts": "areas illustrative · real counts",
    },
    things={
        "cpu_die": "The CPU's tiles",
        "gpu_die": "The GPU's tiles",
        "chips": "The real chips",
    },
)
