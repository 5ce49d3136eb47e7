"""Footprint against length, and the traffic, time and arithmetic of the full-size job."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gpumodel.figure import Figure
from gpumodel.kernels.attention import AttentionCost
from gpuscenes.kind import SceneKind, Step
from gpuscenes.kinds.attention.sizes import BOARD_LABELS, DTYPE, GAINS, TiledData, TiledParameters

_LENGTHS = 2**10, 2**16


@dataclass(frozen=True)
class Footprints:
    """`standard` is None where the real card ran out of memory."""

    tokens: int
    standard: Figure | None
    tiled: Figure


class ResultData(TiledData):
    @cached_property
    def modelled(self) -> tuple[Footprints, ...]:
        lengths = np.geomspace(*_LENGTHS, 25).round().astype(int).tolist()
        costs = ((n, self.cost(n)) for n in lengths)
        return tuple(Footprints(n, cost.standard.footprint, cost.tiled.footprint) for n, cost in costs)

    @cached_property
    def measured(self) -> tuple[Footprints, ...]:
        """Q, K and V, plus the most that each run allocated."""
        found = []
        for run in self.runs:
            inputs = 3 * run.n * run.d * run.heads * self.element
            standard = None if run.standard_extra is None else inputs + run.standard_extra
            found.append(Footprints(int(run.n), standard, inputs + run.flash_extra))
        return tuple(each for each in found if _LENGTHS[0] <= each.tokens <= _LENGTHS[1])

    @property
    def has_footprints(self) -> bool:
        return bool(self.measured)

    @cached_property
    def half_tile(self) -> AttentionCost:
        return self.cost(self.parameters.full_tokens, int(self.full.tiled.tile) // 2)

    @property
    def best_saving(self) -> Figure:
        """The traffic ratio if L2 served every re-read."""
        return self.full.standard.traffic / self.full.tiled.least_traffic

    @property
    def crosses_ridge(self) -> bool:
        """Whether tiling, with L2's help, takes the job from the slope to the flat roof."""
        ridge = self._model.gpu.ridge.of(DTYPE)
        return self.full.standard.intensity < ridge <= self.full.flops / self.full.tiled.least_traffic


KIND = SceneKind(
    "FlashAttention against standard attention: memory, traffic, time, arithmetic and answer.",
    TiledParameters,
    ResultData,
    steps=(
        Step("footprint", "Memory against length: one curve is quadratic, the other linear."),
        Step("measured_footprint", "The real card's runs land on the curves.", True, "scene.has_footprints"),
        Step("capacity", "The standard curve is followed to the card's capacity.", aside=True),
        Step("traffic", "Bytes moved, as areas: strips of K and V, read again and again, build up squares."),
        Step("smaller_tiles", "Tiles of half the size lay twice as many strips.", aside=True),
        Step("cache", "The re-reads are marked as what L2 can serve."),
        Step("least_time", "The job slides along the roofline, from standard to tiled."),
        Step("measured_time", "The real card's speed-up at each length.", True, "scene.has_timings"),
        Step("exact", "The sweep computes every score, and its output equals standard attention's."),
    ),
    labels={
        **BOARD_LABELS,
        "log_scales": "log scales · ${scene.heads} heads",
        "measured_note": "log scales · white marks measured",
        "job": "areas are bytes moved · ${scene.full_tokens} tokens",
        "tokens": "tokens, N",
        "memory": "memory",
        "quadratic": "standard: N²",
        "linear": "FlashAttention: N",
        "capacity": "${gpu.memory.capacity} of ${gpu.memory.kind}",
        "overflow": "full at ${scene.full.standard.overflow_n} tokens",
        "smaller": "less",
        "at_length": "at ${scene.full_tokens} tokens",
        "failed": "out of memory",
        "standard": "standard",
        "tiled": "tiled",
        "tiles": "tiles of ${tile}",
        "squares": "Q, K, V and O, then four squares",
        "write": "write ${matrix}",
        "read": "read ${matrix}",
        "rereads": "K and V, read ${times} times",
        "cached": "K and V: L2 serves many of these",
        "less": "less traffic",
        "ratio": "${scene.full.traffic_ratio | 2 digits}×",
        "ratios": "${scene.full.traffic_ratio | 2 digits}–${scene.best_saving | 2 digits}×",
        "saving": "less, as L2 allows",
        "roofline": "log scales · if L2 serves every re-read",
        "intensity_axis": "FLOP per byte",
        "rate_axis": "TFLOP/s",
        "memory_bound": "memory-bound",
        "compute_bound": "compute-bound",
        "standard_floor": "standard: ${scene.full.standard.time_floor | 2 digits}",
        "tiled_floor": "tiled: ${scene.full.tiled.time_floor | 2 digits}",
        "measured_time": "measured on the ${gpu.short_name}",
        "gain_axis": "speed, against standard",
        "predicted": "predicted",
        "flash_2": "FlashAttention-2,\nmade for older chips",
        "fastest": "fastest tiled kernel",
        "gains": GAINS,
        "faster": "as fast",
        "example": "${scene.tokens} tokens, tiles of ${scene.tile}",
        "difference": "largest difference",
        "flops": "${count} scores: still N²",
    },
)
