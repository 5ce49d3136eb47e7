"""Attention worked out apart from the simulators, and the attention kinds' data."""

import numpy as np

from gpuscenes.chapter.registry import scene_kind
from support.hardware import model


def plain_attention(inputs):
    weights = np.exp(inputs.q @ inputs.k.T / np.sqrt(inputs.q.shape[1]))
    return weights / weights.sum(axis=1, keepdims=True) @ inputs.v


def data_of(kind, **given):
    declared = scene_kind(kind)
    return declared.data(model(), declared.parameters(**given))
