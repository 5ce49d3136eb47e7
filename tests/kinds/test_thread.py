"""One thread's life, read back from what is drawn."""

import pytest

from gpumodel.kernels.lists import list_sum
from support.scenes import shown, staged, texts


def test_code_for_one_block_needs_no_block_number():
    assert not any("blockIdx" in text for text in texts(staged("thread", "everyone")))


@pytest.mark.parametrize(("length", "thread"), [(12, 7), (20, 16)])
def test_a_thread_holds_its_own_pair_and_writes_one_sum(length, thread):
    stage = staged("thread", "store", length=length, thread=thread)
    a, b, sums = list_sum(length).a[thread], list_sum(length).b[thread], stage.life.memory.c.items
    assert [label.text for label in shown(stage, stage.life.held)] == [str(v) for v in (thread, a, b, a + b)]
    assert shown(stage, sums) == [sums[thread]]


def test_threads_without_an_index_write_only_the_first_sum():
    stage = staged("thread", "collide")
    assert shown(stage, stage.crew.lists.c.items) == stage.crew.lists.c.items[:1]
    assert len({tuple(reach.points[-1]) for reach in stage.crew.reaches}) == 1
