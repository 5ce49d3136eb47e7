"""Two short lists, and the long ones that they grow into."""

from functools import cached_property

from pydantic import Field

from gpumodel.kernels.lists import ListSum, list_sum
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

_MOST_ADDERS = 64


class VectorAddParameters(Parameters):
    length: int = Field(8, ge=4, le=12, description="Pairs that are added one at a time")
    growth: int = Field(5, ge=2, le=5, description="How many times the lists then grow fourfold")


class VectorAddData(SceneData[VectorAddParameters]):
    @cached_property
    def values(self) -> ListSum:
        """The two short lists and their sums."""
        return list_sum(self.parameters.length)

    @property
    def long_length(self) -> int:
        """Positions in each list, counted once it has grown."""
        return int(self.parameters.length * 4**self.parameters.growth)

    @property
    def after_one_row(self) -> int:
        """The pairs that are left, counted once the first row of the folded lists is added."""
        return int(self.long_length - self.parameters.length * 2**self.parameters.growth)

    @property
    def adders(self) -> int:
        """The adders that stand side by side, counted: one for each column, as far as they can be drawn."""
        return min(self.long_length - self.after_one_row, _MOST_ADDERS)

    @cached_property
    def long_values(self) -> ListSum:
        """The two long lists and their sums."""
        return list_sum(self.long_length)

    @property
    def first_sum(self) -> str:
        """The first addition, in words."""
        return self._spoken(0)

    @property
    def second_sum(self) -> str:
        """The second addition, in words."""
        return self._spoken(1)

    def _spoken(self, index: int) -> str:
        return f"{self.values.a[index]} plus {self.values.b[index]} is {self.values.c[index]}"


KIND = SceneKind(
    "Two lists are added one pair at a time, and then grow.",
    VectorAddParameters,
    VectorAddData,
    steps=(
        Step("lists", "The lists a and b arrive, with empty places for their sums."),
        Step("first_sums", "An adder works out the first two sums."),
        Step("all_sums", "It walks on to the end."),
        Step("grow", "The lists grow fourfold, again and again."),
        Step("one_adder", "The adder starts on the long lists, and barely dents them."),
        Step("many_adders", "It becomes a row of adders, which finish the job."),
        Step(
            "kernel", "The CUDA kernel for this job, with its one line of arithmetic picked out.", aside=True
        ),
        Step("threads", "That line is handed to a thread for each position.", aside=True, needs="kernel"),
    ),
    labels={
        "pairs": "pairs",
        "to_do": "still to add",
        "at_a_time": "sums at a time",
        "name": "vector add",
        "folded": "each list folded into rows",
        "kernel": "a CUDA kernel",
        "loop": "for (i = 0; i < n; i++)",
        "no_loop": "no loop",
        "thread": "thread",
        "own_index": "i = ${i}",
    },
    retired_labels=("done", "cuda"),
    things={
        "lists": "The short lists",
        "fields": "The long lists",
        "code": "The kernel; `code.6` is its sixth line",
    },
)
