"""A kernel and its arguments, alike for the interpreter, the compiler and a real card."""

import inspect
import zlib
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import ml_dtypes
import numpy as np
import triton
import triton.language as tl
from numpy.typing import NDArray
from triton.tools.tensor_descriptor import TensorDescriptor

from gpulecture.trace.extraction import Project
from gpulecture.trace.refusal import Refusal
from gpumodel.errors import suggestion
from gpumodel.traces.launch import DTYPES, ArraySpec, Launch, Plain, Plan, is_float

PAGE = 1024
# Random numbers repeat after this many pages, a prime, so that any page of a huge array costs one copy.
_RANDOM_PAGES = 1021


def numpy_type(dtype: str) -> np.dtype[Any]:
    name = DTYPES[dtype][0]
    return np.dtype(getattr(ml_dtypes, name, name))


def page_count(array: ArraySpec) -> int:
    return -(-array.size // PAGE)


@lru_cache(maxsize=32)
def _random_pages(array: ArraySpec) -> NDArray[Any]:
    chance = np.random.default_rng(zlib.crc32(array.name.encode()))
    shape = (min(_RANDOM_PAGES, page_count(array)), PAGE)
    if array.fill == "normal":
        return chance.standard_normal(shape, np.float32).astype(numpy_type(array.dtype))
    low, high = array.numbers
    drawn = chance.uniform(low, high, shape)
    return (drawn if is_float(array.dtype) else np.floor(drawn)).astype(numpy_type(array.dtype))


def pages(array: ArraySpec, numbers: NDArray[np.int64]) -> NDArray[Any]:
    """The starting values of these pages of the array, a row for each."""
    if array.fill in ("normal", "uniform"):
        return _random_pages(array)[numbers % _RANDOM_PAGES]
    given = np.array(array.numbers)
    if array.fill == "values" and given.size == 1:
        return np.broadcast_to(given.astype(numpy_type(array.dtype)), (numbers.size, PAGE))
    index = numbers[:, None] * PAGE + np.arange(PAGE)
    values = index * given[0] if array.fill == "arange" else given[index % given.size]
    return np.asarray(values).astype(numpy_type(array.dtype))


def contents(array: ArraySpec) -> NDArray[Any]:
    return pages(array, np.arange(page_count(array))).reshape(-1)[: array.size].reshape(array.shape).copy()


def _value(given: Plain) -> Any:
    is_type = isinstance(given, str) and given.startswith("tl.")
    return getattr(tl, str(given)[3:], given) if is_type else given


def constants_of(plan: Plan) -> dict[str, Any]:
    return {name: tl.constexpr(_value(given)) for name, given in plan.constants.items()}


def kernel_of(project: Project, plan: Plan) -> Any:
    kernel = project.take(plan.source, plan.kernel, "kernel")
    while not isinstance(kernel, triton.JITFunction) and hasattr(kernel, "fn"):
        kernel = kernel.fn
    if not isinstance(kernel, triton.JITFunction):
        raise Refusal(
            f"`{plan.kernel}` is not a kernel. Name the function under `@triton.jit`.", key="kernel"
        )
    return kernel


def bound_arguments(kernel: Any, launch: Launch, pointer: Callable[[ArraySpec], Any]) -> dict[str, Any]:
    """Every parameter's value, in order. `pointer` gives what stands for an array."""
    parameters = {parameter.name: parameter for parameter in kernel.params}
    given = {name: _value(value) for name, value in launch.scalars.items()}
    for array in launch.arrays:
        given[array.name] = _described(array, pointer(array)) if array.block else pointer(array)
    for name, value in given.items():
        if name not in parameters:
            message = f"`{kernel.__name__}` has no parameter `{name}`. {suggestion(name, parameters)}"
            raise Refusal(message, key=f"args.{name}")
        if isinstance(value, str) and not parameters[name].is_constexpr:
            raise Refusal(f"`{value}` is not a size. {suggestion(value, launch.sizes)}", key=f"args.{name}")
    if missing := [name for name, each in parameters.items() if name not in given and not each.has_default]:
        raise Refusal(
            f"`args` lacks {', '.join(f'`{name}`' for name in missing)}. Give every parameter of "
            f"`{kernel.__name__}`, those that `autotune` or `heuristics` would choose too.",
            key="args",
        )
    return {name: given.get(name, each.default) for name, each in parameters.items()}


def _described(array: ArraySpec, base: Any) -> Any:
    strides = [int(np.prod(array.shape[axis + 1 :])) for axis in range(len(array.shape))]
    try:
        return TensorDescriptor(base, list(array.shape), strides, list(array.block))
    except (AssertionError, ValueError) as error:
        message = f"`{array.name}` cannot be a tensor descriptor: {str(error).split(':')[0]}."
        raise Refusal(message, key=f"args.{array.name}") from None


def prepared_call(function: Callable[..., Any], launch: Launch, arrays: dict[str, Any]) -> Callable[[], Any]:
    """A reference or a baseline, with the arguments and sizes that its parameters name."""
    known = launch.sizes | launch.scalars | arrays
    return partial(
        function, **{name: known[name] for name in inspect.signature(function).parameters if name in known}
    )


class Pointer:
    """What Triton takes for a tensor."""

    def __init__(self, array: ArraySpec, address: int) -> None:
        self.dtype = tl.int1 if array.dtype == "bool" else tl.dtype(array.dtype)
        self.address = address

    def data_ptr(self) -> int:
        return self.address
