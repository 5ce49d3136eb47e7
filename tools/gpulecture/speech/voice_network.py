"""Runs a Piper voice's network in two parts, so that memory does not grow with a sentence's length.

The encoder turns phonemes into a short row of frames, and says how many each phoneme has. The vocoder turns
frames into samples, and needs about 30 MB for each second. It is made of convolutions, so it can take the
frames a window at a time and give the same samples.

Piper's own `include_alignments` gives the same sound and times. It takes twice as long to load, and
1.6 times the memory for a long sentence: docs/voice.md has the figures.
"""

from collections.abc import Mapping, Sequence
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from gpulecture.speech.graphs import read_graph, session_for

if TYPE_CHECKING:
    from onnx import NodeProto

_FIRST_VOCODER_WEIGHT = "dec.conv_pre.weight"
_WINDOW_FRAMES = 192


class VoiceNetwork:
    """Stands in for the voice's ONNX session. `run` gives the samples, and the frames of each phoneme."""

    def __init__(self, file: Path) -> None:
        model = read_graph(file)
        nodes = list(model.graph.node)
        (durations,) = (node.output[0] for node in nodes if node.op_type == "Ceil")
        samples = model.graph.output[0].name
        first = next((node for node in nodes if _FIRST_VOCODER_WEIGHT in node.input), None)
        if first is None:  # An export that names its weights otherwise is run whole.
            self._encoder, self._vocoder = session_for(model, [], [durations, samples]), None
            return
        reaches = _reaches(nodes, first.input[0])
        self._margin = ceil(reaches[samples])
        self._encoder = session_for(model, [], [durations, first.input[0]])
        self._vocoder = session_for(model, [first.input[0]], [samples])

    def run(self, _: None, inputs: Mapping[str, NDArray[Any]]) -> list[NDArray[np.float32]]:
        durations, frames = self._encoder.run(None, _wanted(self._encoder, inputs))
        if self._vocoder is None:
            return [frames, durations]
        name, others = self._vocoder.get_inputs()[0].name, _wanted(self._vocoder, inputs)
        pieces = []
        for start in range(0, frames.shape[-1], _WINDOW_FRAMES):
            before = min(start, self._margin)
            window = frames[..., start - before : start + _WINDOW_FRAMES + self._margin]
            (samples,) = self._vocoder.run(None, {**others, name: np.ascontiguousarray(window)})
            per_frame = samples.shape[-1] // window.shape[-1]
            pieces.append(samples[..., before * per_frame : (before + _WINDOW_FRAMES) * per_frame])
        return [np.concatenate(pieces, axis=-1), durations]


def _wanted(session: onnxruntime.InferenceSession, inputs: Mapping[str, Any]) -> dict[str, Any]:
    return {each.name: inputs[each.name] for each in session.get_inputs() if each.name in inputs}


def _reaches(nodes: Sequence["NodeProto"], frames: str) -> dict[str, float]:
    """For each tensor made from `frames`: how many frames to either side can affect one of its values."""
    reaches, steps = {frames: 0.0}, {frames: 1.0}
    for node in nodes:
        if sources := [name for name in node.input if name in reaches]:
            sizes = {each.name: each.ints[-1] for each in node.attribute if each.ints}
            step = steps[sources[0]] / sizes.get("strides", 1)
            half_width = sizes.get("kernel_shape", 1) // 2 * sizes.get("dilations", 1)
            for name in node.output:
                reaches[name] = max(reaches[source] for source in sources) + half_width * step
                steps[name] = step
    return reaches
