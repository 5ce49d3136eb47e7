"""The arithmetic that the stock interpreter lacks or gets wrong: narrow floats, products and libdevice."""

import re
from collections.abc import Callable
from typing import Any, NoReturn

import ml_dtypes
import numpy as np
import triton.language as tl
from triton.runtime.interpreter import TensorHandle

from gpulecture.trace.arguments import numpy_type
from gpulecture.trace.interpreter.recorder import Recorder
from gpulecture.trace.refusal import Refusal
from gpumodel.traces.events import Dot
from gpumodel.traces.launch import DTYPES

_TYPES = {name: numpy_type(name) for name in DTYPES} | {"int1": np.dtype(bool)}
_IN_NUMPY = (
    "sin cos tan sinh cosh tanh exp exp2 expm1 log log2 log10 log1p sqrt cbrt floor ceil trunc rint "
    "hypot fmod isnan isinf signbit copysign ldexp abs"
)
_LIBDEVICE: dict[str, Callable[..., Any]] = {
    **{name: getattr(np, name) for name in _IN_NUMPY.split()},
    **{
        f"a{name}": getattr(np, f"arc{name}")
        for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "tan2")
    },
    **{"fabs": np.abs, "llabs": np.abs, "pow": np.power, "powi": np.power, "nearbyint": np.rint},
    **{"llrint": np.rint, "float2int": np.rint, "finite": np.isfinite, "isfinite": np.isfinite},
    **{"add": np.add, "sub": np.subtract, "mul": np.multiply, "div": np.divide, "fdivide": np.divide},
    **dict.fromkeys(("round", "llround"), lambda x: np.trunc(x + np.copysign(0.5, x))),
    "rcp": np.reciprocal,
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "exp10": lambda x: 10.0**x,
    "fma": lambda x, y, z: x * y + z,
    "saturate": lambda x: np.clip(x, 0, 1),
    "sinpi": lambda x: np.sin(np.pi * x),
    "cospi": lambda x: np.cos(np.pi * x),
}
_IN_SCIPY = {name: name for name in ("erf", "erfc", "erfcx", "erfinv", "erfcinv", "j0", "j1", "y0", "y1")}
_IN_SCIPY |= {"lgamma": "gammaln", "tgamma": "gamma", "normcdf": "ndtr", "normcdfinv": "ndtri"}


def numpy_dtype(dtype: Any) -> np.dtype[Any]:
    """The stock interpreter holds narrow floats as integers, and does integer arithmetic on them."""
    scalar = dtype.scalar
    if scalar.is_ptr():
        return np.dtype(np.uint64)
    if scalar.name not in _TYPES:
        raise Refusal(f"The type `{scalar.name}` cannot be traced.")
    return _TYPES[scalar.name]


def _libdevice(symbol: str) -> Callable[..., Any]:
    """A symbol may have `fast_` before it, a letter for its type at either end, and `_rn` after it."""
    bare = re.sub(r"^__nv_(fast_)?|_rn$", "", symbol)
    for name in (bare, re.sub("[fd]$", "", bare), re.sub("^[fd]", "", bare)):
        if name in _LIBDEVICE:
            return _LIBDEVICE[name]
        if name in _IN_SCIPY:
            import scipy.special

            function: Callable[..., Any] = getattr(scipy.special, _IN_SCIPY[name])
            return function
    raise Refusal(f"libdevice's `{bare}` cannot be traced. Write it with Triton's own operations.")


class Arithmetic:
    """Its public methods replace the interpreter's."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder

    def cast_impl(self, source: Any, dtype: Any) -> Any:
        data, wanted = source.data, numpy_dtype(dtype)
        if dtype.scalar.is_fp8():
            largest = float(ml_dtypes.finfo(wanted).max)
            data = np.clip(data.astype(np.float32), -largest, largest)  # The card saturates.
        elif source.dtype.scalar.is_fp8() or source.dtype.scalar.is_bf16():
            data = data.astype(np.float32)
        return TensorHandle(data.astype(wanted), dtype.scalar)

    def create_fp_to_fp(self, source: Any, dtype: Any, rounding: Any) -> Any:
        result = self.cast_impl(source, dtype)
        if rounding is not None and rounding.name == "RTZ":
            grew = np.abs(result.data.astype(np.float64)) > np.abs(source.data.astype(np.float64))
            result.data = (result.data.view(f"u{result.data.itemsize}") - grew).view(result.data.dtype)
        return result

    def create_erf(self, value: Any) -> Any:
        return TensorHandle(_libdevice("erf")(value.data).astype(value.data.dtype), value.dtype.scalar)

    def create_dot(self, left: Any, right: Any, total: Any, input_precision: Any, _: Any) -> Any:
        precision = "fp8" if left.dtype.is_fp8() else left.dtype.name
        if precision == "fp32" and input_precision.name != "IEEE":
            precision = "tf32"
        *batch, m, k = left.data.shape
        dot = Dot(m, right.data.shape[-1], k, batch[0] if batch else 1, precision)
        flops = 2 * dot.batch * dot.m * dot.n * dot.k
        self._recorder.count("dot_flops", flops)
        self._recorder.count("flops", flops)
        self._recorder.tally["dots", precision] += flops
        self._recorder.effort += flops * 5e-11
        self._recorder.note(dot)
        wide = np.float64 if precision in ("fp64", "int8") else np.float32
        product = left.data.astype(wide) @ right.data.astype(wide) + total.data
        return TensorHandle(product.astype(total.data.dtype, copy=False), total.dtype.scalar)

    def create_extern_elementwise(
        self, _: str, __: str, symbol: str, values: Any, dtype: Any, ___: bool
    ) -> Any:
        inputs = [each.data.astype(np.float64) if each.dtype.is_floating() else each.data for each in values]
        result = _libdevice(symbol)(*inputs).astype(numpy_dtype(dtype))
        if dtype.scalar.is_floating():
            self._recorder.count("flops", result.size * (2 if "fma" in symbol else 1))
        return TensorHandle(result, dtype.scalar)

    def create_assert(self, condition: Any, message: str) -> None:
        if not condition:
            raise Refusal(f"This assertion fails. {message}".strip())

    def create_print(self, *_: Any) -> None:
        """The trace holds the values already."""

    create_grid_dependency_wait = create_grid_dependency_launch_dependents = create_print

    def create_inline_asm(self, *_: Any) -> NoReturn:
        raise Refusal("Inline assembly cannot be traced. Write it with Triton's own operations.")

    def create_dot_scaled(self, *_: Any) -> NoReturn:
        raise Refusal("`tl.dot_scaled` cannot be traced.")


def tensor_of(data: Any, dtype: Any) -> Any:
    data = np.asarray(data).astype(numpy_dtype(dtype), copy=False)
    kind = tl.block_type(dtype, list(data.shape)) if data.shape else dtype
    return tl.tensor(TensorHandle(np.atleast_1d(data), dtype), kind)
