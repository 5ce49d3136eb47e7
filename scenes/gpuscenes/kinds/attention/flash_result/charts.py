"""The three charts: memory against length, the roofline round its ridge, and speed-up against length."""

from collections.abc import Callable, Sequence

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpuscenes.geometry import Box
from gpuscenes.theme import Theme
from gpuscenes.widgets.chart import Axis, Chart

PLOT = Box(220, 215, 1540, 610)
_NARROW = Box(220, 215, 1130, 610)


def memory_chart(
    lengths: Sequence[int], low: float, high: float, theme: Theme, word: Callable[[str], str]
) -> Chart:
    def size_text(size: float) -> str:
        return printed(Figure.of(size, "B").written("binary"))

    sizes = [2.0**power for power in range(0, 60, 5) if low <= 2**power <= high]
    x = Axis(lengths[0] / 1.15, lengths[-1] * 1.05, word("tokens"), True, lengths[::4])
    return Chart(PLOT, x, Axis(low, high, word("memory"), True, sizes, size_text), theme)


def ridge_chart(
    intensities: Sequence[float], slope: float, peak: float, theme: Theme, word: Callable[[str], str]
) -> Chart:
    """FLOP a byte across and TFLOP/s up, with room for these intensities and the ridge."""
    shown = [*intensities, peak / slope]
    x = Axis(min(shown) / 8, max(shown) * 3, word("intensity_axis"), log=True)
    return Chart(
        PLOT, x, Axis(x.low * slope, peak * (peak / slope / x.low) ** 0.2, word("rate_axis"), True), theme
    )


def gain_chart(lengths: Sequence[int], most: float, theme: Theme, word: Callable[[str], str]) -> Chart:
    x = Axis(lengths[0] / 1.3, lengths[-1] * 1.2, word("tokens"), True, lengths)
    return Chart(_NARROW, x, Axis(0, most * 1.15, word("gain_axis"), text=lambda gain: f"{gain:g}×"), theme)
