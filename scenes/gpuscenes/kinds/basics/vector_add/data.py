"""Two short lists, and the long ones that they grow into."""

from functools import cached_property

from pydantic import Field

from gpumodel.kernels.lists import ListSum, list_sum
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step


class VectorAddParameters(Parameters):
    length: int = Field(8, ge=4, le=12, description="Pairs that are added one at a time")
    growth: int = Field(5, ge=2, le=5, description="How many times the lists then grow fourfold")


class VectorAddData(SceneData[VectorAddParameters]):
    @cached_property
    def values(self) -> ListSum:
        return list_sum(self.parameters.length)

    @property
    def long_length(self) -> int:
        """Positions in each list, once it has grown."""
        return int(self.parameters.length * 4**self.parameters.growth)

    @cached_property
    def long_values(self) -> ListSum:
        return list_sum(self.long_length)

    @property
    def first_sum(self) -> str:
        """In words, for narration."""
        return self._spoken(0)

    @property
    def second_sum(self) -> str:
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
    ),
    labels={"done": "added", "pairs": "pairs", "to_do": "still to add"},
)
