"""What one thread of the vector add computes, line by line."""

from dataclasses import dataclass
from functools import cached_property

from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.kernels.lists import ListSum, list_sum
from gpumodel.kernels.sources import VECTOR_ADD_CUDA
from gpumodel.simulators.simt import KernelTrace
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step
from gpuscenes.kinds.threads.adding import add_block

_LOOP = """\
void add(
    float* a, float* b, float* c, int n) {

  for (int i = 0; i < n; i++)

    c[i] = a[i] + b[i];
}"""
_INDEX = "blockIdx.x * blockDim.x\n        + threadIdx.x;"


class ThreadParameters(Parameters):
    length: int = Field(12, ge=8, le=24, description="Pairs in the lists, and so threads in the one block")
    thread: int = Field(7, ge=1, le=23, description="The thread that is followed")


@dataclass(frozen=True)
class Walk:
    """One thread's values."""

    thread: int
    index: int
    inside: bool
    a: int
    b: int
    sum: int


class ThreadData(SceneData[ThreadParameters]):
    @cached_property
    def lists(self) -> ListSum:
        """The two lists, and their sums."""
        return list_sum(self.parameters.length)

    @property
    def loop_lines(self) -> tuple[str, ...]:
        """The addition as a CPU's loop."""
        return tuple(_LOOP.split("\n"))

    @property
    def kernel_lines(self) -> tuple[str, ...]:
        """With only one block, the index is the thread's own number."""
        return tuple(VECTOR_ADD_CUDA.replace(_INDEX, "threadIdx.x;\n").splitlines())

    @property
    def blind_lines(self) -> tuple[str, ...]:
        """The kernel without its index, so that every thread starts where the loop did."""
        return tuple(VECTOR_ADD_CUDA.replace(_INDEX, "0;\n").splitlines())

    @property
    def rows(self) -> tuple[int, ...]:
        """The lines of the index, the guard and the sum, counted from 0."""
        return tuple(issue.line - 1 for issue in self._run(self.kernel_lines).issues)

    @cached_property
    def walks(self) -> tuple[Walk, ...]:
        """Each simulated thread's values."""
        return self._walks(self.kernel_lines)

    @cached_property
    def blind_walks(self) -> tuple[Walk, ...]:
        """Each simulated thread's values, when all start from the same index."""
        return self._walks(self.blind_lines)

    @property
    def blind_sums(self) -> int:
        """The different sums counted when every simulated thread has the same index."""
        return len({walk.index for walk in self.blind_walks})

    @property
    def walk(self) -> Walk:
        """The followed thread's values in the example."""
        return self.walks[self.parameters.thread]

    @property
    def other(self) -> Walk:
        """A second thread, some way along the list."""
        return self.walks[(self.parameters.thread + self.parameters.length // 3) % self.parameters.length]

    def _run(self, lines: tuple[str, ...]) -> KernelTrace:
        return add_block(self.parameters.length, int(self._model.gpu.warp_size), "\n".join(lines))

    def _walks(self, lines: tuple[str, ...]) -> tuple[Walk, ...]:
        columns = ([int(v) for v in issue.values if v is not None] for issue in self._run(lines).issues)
        return tuple(
            Walk(thread, i, bool(inside), self.lists.a[i], self.lists.b[i], total)
            for thread, (i, inside, total) in enumerate(zip(*columns, strict=True))
        )

    def _refuse_undrawable(self) -> None:
        if self.parameters.thread >= self.parameters.length:
            raise ModelError(f"`thread` must be less than `length`, which is {self.parameters.length}.")


KIND = SceneKind(
    "A loop becomes a kernel, and one thread walks its lines with its own index and registers.",
    ThreadParameters,
    ThreadData,
    steps=(
        Step("loop", "One worker goes round a loop, a pair at a time."),
        Step("kernel", "The loop is dropped, and a thread appears for each pair."),
        Step("collide", "With nothing to tell them apart, all threads add the first pair."),
        Step("numbered", "Each thread's own number sends it to its own pair."),
        Step("follow", "One thread opens, to show its empty registers."),
        Step("index", "It works out its index."),
        Step("guard", "It checks that the index is inside the lists."),
        Step("load", "Its pair is copied into its registers."),
        Step("store", "It adds them and stores the sum."),
        Step("another", "A second thread walks the same lines with other values."),
        Step("everyone", "Every thread stores its sum."),
    ),
    labels={
        "launched": "threads, in 1 block",
        "one_block": "one block of ${scene.length} threads",
        "threads": "threads, no loop",
        "of_sums": "of ${scene.length} sums written",
        "thread": "thread ${number}",
        "index": "i = threadIdx.x = ${index}",
        "guard": "${index} < ${scene.length}",
        "position": "i = ${index}",
        "length": "n = ${scene.length}",
        "pair": "a[${index}] and b[${index}]",
        "sum": "${a} + ${b} = ${sum}",
        "sum_terms": "on a borrowed lane",
        "registers": "its own registers",
        "index_register": "i",
        "a_register": "a[i]",
        "b_register": "b[i]",
        "sum_register": "sum",
        "no_loop": "a check, in place of the loop",
        "first_value": "where the loop began",
        "place": "its place in the code",
        "memory": "main memory",
        "launch": "add<<<1, ${scene.length}>>>(a, b, c, n);",
        "own_number": "its own number",
    },
    retired_labels=("trips", "covered", "index_terms", "guard_terms", "pair_terms"),
    things={
        "lines": "The code; `lines.2` sets the index",
        "threads": "The row of threads",
        "lists": "The lists under the threads",
        "registers": "The followed thread's registers",
    },
)
