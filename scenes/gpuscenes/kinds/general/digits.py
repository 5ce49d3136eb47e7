"""Values as cells print them. A NaN is an empty cell, unless its sign bit says that it was computed."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpuscenes.geometry import Array

_TINY = 0.05


def computed(values: NDArray[Any]) -> NDArray[np.float64]:
    """In a row, with the sign bit on each NaN."""
    return np.where(np.isnan(values), np.copysign(np.nan, -1), values).astype(float).ravel()


def is_computed_nan(value: float) -> bool:
    return math.isnan(value) and math.copysign(1, value) < 0


def number_texts(values: Array) -> list[str]:
    """Short enough for a cell, and alike in their decimals. An empty cell has none."""
    finite = values[np.isfinite(values)]
    decimals = 0 if (finite == finite.round()).all() else 2 if ((finite >= 0) & (finite < 10)).all() else 1
    largest = np.abs(finite).max(initial=0)
    is_tiny = 0 < largest < _TINY and finite.size == values.size

    def text(value: float) -> str:
        if not math.isfinite(value):
            return "NaN" * is_computed_nan(value) if math.isnan(value) else "∞" if value > 0 else "-∞"
        if abs(value) >= 1e5:
            return f"{value:.0e}".replace("e+0", "e").replace("e+", "e")
        if is_tiny and largest < _TINY / 100:
            return f"{value:.0e}".replace("e-0", "e-") if value else "0"
        places = 1 - math.floor(math.log10(largest)) if is_tiny else decimals if abs(value) < 100 else 0
        return f"{round(value, places) + 0.0:.{places}f}"

    return [text(value).replace("-", "−") for value in values.tolist()]
