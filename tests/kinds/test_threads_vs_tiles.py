import pytest

from gpumodel.kernels.lists import list_sum
from support.scenes import shown, staged


def numbers(stage, items):
    return [int(item[1].text) for item in shown(stage, items)]


@pytest.mark.parametrize(("length", "block", "threads", "programs"), [(10, 4, 12, 3), (13, 8, 16, 2)])
def test_threads_and_tiles_write_the_same_sums_and_no_more(length, block, threads, programs):
    stage = staged("threads-vs-tiles", "guard", length=length, block=block)
    assert [len(shown(stage, side.owners)) for side in (stage.cuda, stage.triton)] == [threads, programs]
    assert numbers(stage, stage.cuda.sums(range(threads))) == list(list_sum(length).c)
    end = staged("threads-vs-tiles", "the_end", length=length, block=block)
    sums = numbers(stage, stage.triton.sums(range(threads))) + numbers(end, end.stencil.stored)
    assert sums == list(list_sum(length).c)
    assert len(shown(end, end.stencil.stopped)) == threads - length


@pytest.mark.parametrize(("step", "sums"), [("one_thread", 1), ("one_tile", 8)])
def test_a_thread_adds_one_pair_and_a_program_a_tile(step, sums):
    stage = staged("threads-vs-tiles", step, block=8)
    assert len(shown(stage, stage.walk.lists.c.items)) == len(shown(stage, stage.walk.index.items)) == sums


def test_the_mask_says_no_past_the_end():
    gates = staged("threads-vs-tiles", "the_end", length=13, block=8).stencil.gates
    assert [word.text for _, word in gates] == ["yes"] * 5 + ["no"] * 3
