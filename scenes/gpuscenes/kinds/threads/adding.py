"""The two lists, added by one block of the lecture's kernel."""

from functools import lru_cache

from gpumodel.kernels.lists import list_sum
from gpumodel.kernels.sources import VECTOR_ADD_CUDA
from gpumodel.simulators.simt import KernelTrace, run_block


@lru_cache(maxsize=32)
def add_block(threads: int, warp_size: int, source: str = VECTOR_ADD_CUDA) -> KernelTrace:
    """A thread for each pair. Each warp issues the index, the guard and the sum, in that order."""
    lists = list_sum(threads)
    arguments = {"a": lists.a, "b": lists.b, "c": (0,) * threads}
    return run_block(source, {**arguments, "n": threads}, threads=threads, warp_size=warp_size)
