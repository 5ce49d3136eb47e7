"""Reductions and scans. A combining function takes whole tiles at once: place by place is far too slow."""

from typing import Any

import numpy as np
import triton.language as tl
from numpy.typing import NDArray

from gpulecture.trace.interpreter.arithmetic import tensor_of
from gpulecture.trace.interpreter.recorder import LOADED, Recorder
from gpulecture.trace.interpreter.rewriting import TileAsCondition

Tiles = list[NDArray[Any]]


class Reductions:
    """Both count the work of n − 1 combinations along an axis of n."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder

    def _combined(self, combine: Any, inputs: list[Any], left: Tiles, right: Tiles) -> Tiles:
        def call(values: Tiles) -> Tiles:
            result = combine(*(tensor_of(v, each.dtype) for v, each in zip(values, inputs * 2, strict=True)))
            return [each.handle.data for each in _listed(result)]

        with self._recorder.within_one_line():
            try:
                return [np.broadcast_to(each, left[0].shape) for each in call(left + right)]
            except TileAsCondition:
                results = [call([tile[at] for tile in left + right]) for at in np.ndindex(left[0].shape)]
                return [np.reshape(each, left[0].shape) for each in zip(*results, strict=True)]

    @staticmethod
    def _results(given: Any, tiles: Tiles) -> Any:
        inputs = _listed(given)
        results = tuple(tensor_of(tile, each.dtype) for tile, each in zip(tiles, inputs, strict=True))
        if any(LOADED in each.handle.attr for each in inputs):
            for each in results:
                each.handle.attr[LOADED] = True
        return results[0] if isinstance(given, tl.tensor) else results

    def reduce(self, input: Any, axis: Any, combine_fn: Any, keep_dims: Any = False, **_: Any) -> Any:
        inputs, axis = _listed(input), getattr(axis, "value", axis)
        first = inputs[0].handle.data
        tiles = [
            e.handle.data.reshape(-1) if axis is None else np.moveaxis(e.handle.data, axis, 0) for e in inputs
        ]
        quick, floating = _QUICK.get(combine_fn.fn), inputs[0].dtype.is_floating()
        if floating and (quick is not None or combine_fn.fn in _WITH_INDICES):
            self._recorder.count("flops", first.size - tiles[0][0].size)
        if quick is not None:
            wide = tiles[0].astype(np.float32) if floating and first.itemsize < 4 else tiles[0]
            tiles = [quick.reduce(wide, axis=0, keepdims=True)]
            self._recorder.effort += 5e-5 + first.size * 1e-9
        while len(tiles[0]) > 1:
            tiles = self._combined(combine_fn, inputs, [t[::2] for t in tiles], [t[1::2] for t in tiles])
        tiles = [tile[0] for tile in tiles]
        if keep_dims:
            tiles = [
                np.expand_dims(tile, tuple(range(first.ndim)) if axis is None else axis) for tile in tiles
            ]
        return self._results(input, tiles)

    def associative_scan(self, input: Any, axis: Any, combine_fn: Any, reverse: Any = False, **_: Any) -> Any:
        inputs, axis, way = _listed(input), getattr(axis, "value", axis), -1 if reverse else 1
        tiles = [np.moveaxis(each.handle.data, axis, 0)[::way] for each in inputs]
        one = [tile.reshape(-1)[:1] for tile in tiles]
        with self._recorder.counted(tiles[0].size - tiles[0][0].size):
            self._combined(combine_fn, inputs, one, one)
        reach = 1
        while reach < len(tiles[0]):
            with self._recorder.counted(0):
                sums = self._combined(combine_fn, inputs, [np.roll(tile, reach, 0) for tile in tiles], tiles)
            tiles = [
                np.concatenate([tile[:reach], new[reach:]]) for tile, new in zip(tiles, sums, strict=True)
            ]
            reach *= 2
        return self._results(input, [np.moveaxis(tile[::way], 0, axis) for tile in tiles])


_QUICK: dict[Any, np.ufunc] = {
    tl.standard._sum_combine.fn: np.add,
    tl.standard._elementwise_max.fn: np.fmax,
    tl.standard._elementwise_min.fn: np.fmin,
}
# Written with comparisons, which are free, but they find a minimum or a maximum all the same.
_WITH_INDICES = {
    getattr(tl.standard, f"_arg{end}_combine_tie_break_{tie}").fn
    for end in ("min", "max")
    for tie in ("left", "fast")
}


def _listed(values: Any) -> list[Any]:
    return [values] if isinstance(values, tl.tensor) else list(values)
