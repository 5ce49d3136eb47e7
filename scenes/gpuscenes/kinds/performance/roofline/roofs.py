"""The roofline's chart, and where each roof lies on it."""

import math

from gpumodel.figure import Figure
from gpuscenes.geometry import Box, Point
from gpuscenes.theme import Theme
from gpuscenes.widgets.chart import Axis, Chart, round_up

_PLOT = Box(200, 215, 1605, 610)
_LEAST_INTENSITY = 0.04
# Room on the right of the last ridge, and above the top roof, for their labels.
_BEYOND_RIDGE, _ABOVE_PEAK = 14, 1.15


class RoofChart(Chart):
    """Intensity in FLOP a byte across, TFLOP/s up."""

    def __init__(
        self, bandwidth: Figure, peak: Figure, reach: Figure, titles: tuple[str, str], theme: Theme
    ) -> None:
        self._slope = bandwidth.to("TB/s")
        top = peak.to("TFLOP/s")
        right = round_up(max(top / self._slope * _BEYOND_RIDGE, reach.to("FLOP/B") * 1.3))
        floor = 10.0 ** math.floor(math.log10(_LEAST_INTENSITY * self._slope))
        x = Axis(_LEAST_INTENSITY, right, titles[0], log=True)
        super().__init__(_PLOT, x, Axis(floor, top * _ABOVE_PEAK, titles[1], log=True), theme)

    def place(self, intensity: Figure, rate: Figure) -> Point:
        return self.point(intensity.to("FLOP/B"), rate.to("TFLOP/s"))

    def on_slope(self, intensity: float) -> Point:
        return self.point(intensity, intensity * self._slope)

    def corner(self, peak: Figure) -> Point:
        return self.on_slope(peak.to("TFLOP/s") / self._slope)

    def flat(self, peak: Figure) -> list[Point]:
        x, y = self.corner(peak)
        return [(x, y), (self.box.right, y)]

    def ground(self, point: Point) -> Point:
        return point[0], self.box.bottom

    @property
    def foot(self) -> Point:
        return self.on_slope(self.x.low)
