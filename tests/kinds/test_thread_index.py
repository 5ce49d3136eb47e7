"""A thread's position, held to sums worked out here."""

import pytest

from gpumodel.errors import ModelError
from gpumodel.kernels.lists import list_sum
from gpuscenes.chapter.registry import scene_kind
from gpuscenes.parts.paint import box_of
from support.hardware import model
from support.scenes import filled_with, shown, staged, theme


def tinted(stage, color):
    slots = stage.board.slots
    return [slots.index(slot) for slot in filled_with(shown(stage, slots), stage.theme.tint(color, 0.35))]


@pytest.mark.parametrize(("length", "threads", "position"), [(21, 8, 13), (10, 4, 6)])
def test_the_hops_land_on_block_times_size_plus_thread(length, threads, position):
    stage = staged("thread-index", "walk", length=length, threads=threads)
    block, size, thread, result = (int(label.text) for label in stage.worked[:4])
    assert (size, block * size + thread, result) == (threads, position, position)
    runner = stage.board.runner
    assert box_of(runner).center[0] == pytest.approx(box_of(stage.board.slots[position]).center[0])
    words = [leaf for leaf in stage.picture() if hasattr(leaf, "text")]
    furthest = box_of(filled_with(stage.picture(but=[words, runner]), theme().lanes)).right
    assert furthest == pytest.approx(box_of(stage.board.slots[position]).center[0], abs=10)
    assert tinted(stage, theme().lanes) == [position]


def test_the_guard_saves_what_the_spare_threads_would_overwrite():
    harmed, safe = (staged("thread-index", step, length=10, threads=4) for step in ("overwrite", "masked"))
    assert tinted(harmed, theme().waste) == tinted(safe, theme().idle) == [10, 11]
    assert tinted(safe, theme().lanes) == list(range(10))
    assert not shown(harmed, list(harmed.board.next_door.values()))
    assert len(shown(safe, list(safe.board.next_door.values()))) == 2
    assert [int(label.text) for label in shown(safe, safe.board.sums)] == list(list_sum(10).c)
    assert safe.board.warps[-1].states == ["done", "done", "masked", "masked"]


@pytest.mark.parametrize("parameters", [{"length": 31, "threads": 12}])
def test_what_cannot_be_drawn_is_refused(parameters):
    declared = scene_kind("thread-index")
    with pytest.raises(ModelError):
        declared.data(model(), declared.parameters(**parameters))._refuse_undrawable()
