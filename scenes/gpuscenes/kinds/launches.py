"""Parameters that name traced launches of Triton kernels."""

from typing import Self

from pydantic import Field, PrivateAttr

from gpumodel.traces.record import Trace
from gpuscenes.kind import Parameters

LAUNCH_KEYS = ("launch", "versus")
MOST_RIVALS = 6


class Launches(Parameters):
    """The storyboard's reader loads the traces, which then travel with the parameters."""

    launch: str = Field("", description="A traced launch file; without one, a packaged matrix product")
    versus: str = Field("", description="A second launch file, to compare with the first")
    rivals: tuple[str, ...] = Field(
        (), max_length=MOST_RIVALS, description="Launch files of the same job, for `ladder` and `contest`"
    )
    _traces: dict[str, Trace] = PrivateAttr({})

    def loaded(self, traces: dict[str, Trace]) -> Self:
        """`traces` has one for each of `LAUNCH_KEYS` that is given, and one under each rival's number."""
        copy = self.model_copy()
        copy._traces = traces
        return copy
