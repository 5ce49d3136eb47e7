"""Checks a kernel's results against the creator's NumPy function."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpulecture.trace.arguments import contents, prepared_call
from gpulecture.trace.extraction import Project
from gpulecture.trace.refusal import Refusal
from gpumodel.traces.launch import Launch, Plan, is_float

# A share of the largest expected value. The least precise array in the launch sets it.
_TOLERANCES = {"fp64": 1e-9, "fp32": 1e-4, "fp16": 4e-3, "bf16": 2e-2, "fp8e4nv": 0.125, "fp8e5": 0.25}


def tolerance_of(plan: Plan) -> float:
    if plan.tolerance is not None:
        return plan.tolerance
    return max((_TOLERANCES.get(array.dtype, 0.0) for array in plan.real.arrays), default=0.0)


def by_name(results: Any, written: Collection[str], key: str) -> Mapping[str, Any]:
    """A function's results by array. One that stands alone is for the only array that the kernel writes."""
    if isinstance(results, Mapping) and results:
        return results
    if len(written) != 1 or results is None or isinstance(results, Mapping | tuple):
        example = ", ".join(f'"{name}": ...' for name in written)
        raise Refusal(f"The {key} must return its results by array, as in {{{example}}}.", key=key)
    return {next(iter(written)): results}


def expected_results(
    project: Project, plan: Plan, launch: Launch, written: Collection[str]
) -> Mapping[str, Any]:
    file, _, name = plan.reference.rpartition(":")
    function = project.take(file, name, "reference")
    inputs = {
        a.name: contents(a).astype(np.float64) if is_float(a.dtype) else contents(a) for a in launch.arrays
    }
    try:
        return by_name(prepared_call(function, launch, inputs)(), written, "reference")
    except Refusal:
        raise
    except Exception as error:
        raise project.blamed(error, "The reference fails", "", "reference") from error


def largest_error(
    expected: Mapping[str, Any], found: Mapping[str, NDArray[Any]], tolerance: float, key: str = "reference"
) -> float:
    """Raises `Refusal` at the first place that differs by more than the tolerance. Integers must be equal."""
    largest = 0.0
    for name, values in expected.items():
        if name not in found or np.size(values) != found[name].size:
            raise Refusal(f"The {key}'s `{name}` is not the name and size of an array in `args`.", key=key)
        got = found[name].astype(np.float64)
        wanted = np.asarray(values, np.float64).reshape(got.shape)
        scale = np.abs(wanted[np.isfinite(wanted)]).max(initial=0)
        allowed = 0 if found[name].dtype.kind in "iub" else tolerance * scale
        wrong = ~np.isclose(got, wanted, rtol=0, atol=allowed, equal_nan=True)
        if wrong.any():
            place = tuple(map(int, np.argwhere(wrong)[0]))
            raise Refusal(
                f"The kernel and the {key} differ in {wrong.sum():,} of {wrong.size:,} places of `{name}`. "
                f"At {list(place)} the kernel gives {got[place]:.6g}, and the {key} {wanted[place]:.6g}.",
                key=key,
            )
        finite = np.isfinite(wanted)
        largest = max(largest, float(np.abs(got[finite] - wanted[finite]).max(initial=0)))
    return largest
