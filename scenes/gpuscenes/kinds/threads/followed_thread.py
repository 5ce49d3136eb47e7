"""One thread of a warp, followed through the list addition."""

from functools import cached_property
from typing import Any

from gpumodel.kernels.lists import ListSum, list_sum
from gpumodel.model import Model


class FollowedThread:
    """For the data of a kind that has a `thread` parameter."""

    _model: Model
    parameters: Any

    @cached_property
    def lists(self) -> ListSum:
        """The first warp's share of the lists."""
        return list_sum(int(self._model.gpu.warp_size))

    @property
    def a(self) -> int:
        """The followed thread's number from list a."""
        return self.lists.a[int(self.parameters.thread)]

    @property
    def b(self) -> int:
        """The followed thread's number from list b."""
        return self.lists.b[int(self.parameters.thread)]
