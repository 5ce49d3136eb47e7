"""The roofline's chart: FLOP a byte across and TFLOP/s up, both on log scales."""

import math
from collections.abc import Sequence

from gpumodel.figure import Figure
from gpuscenes.geometry import Box, Point
from gpuscenes.theme import Theme
from gpuscenes.widgets.chart import Axis, Chart, round_up

_LEAST_INTENSITY = 0.04
# Room on the right of the last ridge, and above the top roof, for their labels.
_BEYOND_RIDGE, _ABOVE_PEAK = 14, 2.2


def roofline_axes(
    bandwidth: float, peak: float, intensities: Sequence[float], rates: Sequence[float], titles: Sequence[str]
) -> tuple[Axis, Axis]:
    """Wide enough for the roofs, and for kernels with these intensities and rates."""
    least = min(_LEAST_INTENSITY, min(intensities) / 2)
    slowest = min([least * bandwidth, *(rate / 2 for rate in rates)])
    right = round_up(max(peak / bandwidth * _BEYOND_RIDGE, max(intensities) * 1.3))
    highest = max([peak * _ABOVE_PEAK, *(rate * 1.5 for rate in rates)])
    lowest = 10.0 ** math.floor(math.log10(slowest))
    return Axis(least, right, titles[0], log=True), Axis(lowest, highest, titles[1], log=True)


class RoofChart(Chart):
    """`bandwidth` is in TB/s, and a plain rate in TFLOP/s."""

    def __init__(self, box: Box, x: Axis, y: Axis, bandwidth: float, theme: Theme) -> None:
        super().__init__(box, x, y, theme)
        self._bandwidth = bandwidth

    def place(self, intensity: Figure, rate: Figure) -> Point:
        return self.point(intensity.to("FLOP/B"), rate.to("TFLOP/s"))

    def on_slope(self, intensity: float) -> Point:
        return self.point(intensity, intensity * self._bandwidth)

    @property
    def foot(self) -> Point:
        return self.on_slope(self.x.low)

    def corner(self, rate: float) -> Point:
        return self.on_slope(min(rate / self._bandwidth, self.x.high))

    def ground(self, point: Point) -> Point:
        return point[0], self.box.bottom

    def flat(self, rate: float) -> list[Point]:
        """A roof, from its corner to the chart's edge."""
        x, y = self.corner(rate)
        return [(x, y), (self.box.right, y)]
