"""Both passes over the example, and what storing or recomputing the square costs at full size."""

from functools import cached_property

import numpy as np
from pydantic import Field

from gpumodel.figure import Figure
from gpumodel.kernels.arguments import element_bytes
from gpumodel.simulators.attention import TiledTrace, tiled_attention
from gpumodel.simulators.attention_gradients import (
    BackwardTrace,
    log_sum_exp,
    stored_backward,
    tiled_backward,
)
from gpumodel.simulators.tiles import Array
from gpuscenes.kind import SceneKind, Step
from gpuscenes.kinds.attention.sizes import BOARD_LABELS, DTYPE, ExampleData, ExampleParameters


class RecomputationParameters(ExampleParameters):
    tile: int = Field(4, ge=2, le=4, description="Tokens in a tile of the example; the last may be ragged")


class RecomputationData(ExampleData[RecomputationParameters]):
    @cached_property
    def forward(self) -> TiledTrace:
        """The example's forward pass, tile by tile."""
        return tiled_attention(self.inputs, self.parameters.tile, dtype=DTYPE)

    @property
    def saved(self) -> Array:
        """Each row's log-sum-exp."""
        return log_sum_exp(self.forward)

    @cached_property
    def upstream(self) -> Array:
        """An illustrative gradient of the output."""
        return np.random.default_rng(2).normal(size=self.forward.output.shape)

    @cached_property
    def backward(self) -> BackwardTrace:
        """The example's backward pass, tile by tile."""
        return tiled_backward(self.inputs, self.forward, self.upstream)

    @property
    def difference(self) -> float:
        """The largest gap between these gradients and those from the stored square."""
        ours, plain = (
            self.backward.gradients,
            stored_backward(self.inputs, self.standard.probabilities, self.upstream),
        )
        return float(np.abs([ours.q - plain.q, ours.k - plain.k, ours.v - plain.v]).max())

    @property
    def square_size(self) -> Figure:
        """The attention weights of all heads at full size."""
        return self.full.standard.scores

    @property
    def saved_size(self) -> Figure:
        """The log-sum-exps at full size, in FP32."""
        given = self.parameters
        return (given.full_tokens * given.heads * element_bytes("fp32")).written("binary")

    @property
    def store_time(self) -> Figure:
        """The least time to write the square once and read it once."""
        return 2 * self.square_size / self._model.gpu.memory.bandwidth

    @property
    def recompute_time(self) -> Figure:
        """The least time for the scores, one of the forward pass's two products, without exponentials."""
        return self.full.flops / 2 / self._model.gpu.peak.of(DTYPE)


_RETIRED = (
    "upstream", "kept", "square_size", "saved_size", "saved_words", "store", "store_sum", "recompute",
    "recompute_sum",
)  # fmt: skip

KIND = SceneKind(
    "FlashAttention's backward pass rebuilds each tile of weights from one saved number a row.",
    RecomputationParameters,
    RecomputationData,
    steps=(
        Step("stored", "The output's gradient needs the square of weights, which standard attention keeps."),
        Step("forward", "The tiled forward pass keeps only each row's log-sum-exp."),
        Step("rescore", "A tile of queries and a tile of keys make their scores again, on chip."),
        Step("reshare", "The saved numbers turn those scores into attention weights."),
        Step("gradients", "The tile adds to three gradients, and is dropped."),
        Step("sweep", "All the other tiles, and the difference from the stored square's gradients."),
        Step("trade", "At full size, the time to store the square against that to recompute it."),
    ),
    labels={
        **BOARD_LABELS,
        "example": "${scene.tokens} tokens · illustrative vectors",
        "full": "${scene.full_tokens | exact} tokens · ${scene.heads} heads · least times, exp left out",
        "on_chip": "on chip",
        "memory": "main memory",
        "stored": "attention weights",
        "unstored": "never stored",
        "square_words": "at ${scene.full_tokens | exact} tokens",
        "saved": "L",
        "name": "recomputation",
        "formula": "L = log Σ exp(score)",
        "scores": "scores, made again",
        "shares": "weight = exp(score − L)",
        "query_gradient": "gradient\nof queries",
        "key_gradient": "gradient\nof keys",
        "value_gradient": "gradient\nof values",
        "same": '${"same gradients, no square" if scene.difference < 1e-9 else "not the same"}',
        "store_name": "write it, then read it: 2 × ${scene.square_size} at ${gpu.memory.bandwidth}",
        "recompute_name": "compute it again: ${scene.full.flops / 2} at ${gpu.peak.fp16} in FP16",
    },
    retired_labels=_RETIRED,
    things={
        "saved": "The one number kept for each row",
        "results": "The three gradients",
        "costs": "The two times",
    },
)
