import pytest

from gpumodel.errors import ModelError
from gpumodel.kernels.lists import list_sum
from gpuscenes.chapter.registry import scene_kind
from support.hardware import model
from support.scenes import shown, staged


def numbers(stage, items):
    return [int(item[1].text) for item in shown(stage, items)]


def test_a_tile_that_triton_would_refuse_is_refused():
    kind = scene_kind("next")
    with pytest.raises(ModelError, match="power of two"):
        kind.data(model(), kind.parameters(block=6))._refuse_undrawable()


def test_the_last_program_shows_each_line_s_tile():
    stage, lists = staged("next", "load_and_store", length=11, block=4), list_sum(11)
    assert numbers(stage, stage.program.tiles["i"]) == [8, 9, 10, 11]
    assert numbers(stage, stage.program.tiles["x"][:3]) == list(lists.a[8:])
    assert numbers(stage, stage.lists.sums(range(12))) == list(lists.c[8:])


def test_the_lecture_ends_with_every_sum_and_its_bytes():
    stage = staged("next", "every_program")
    assert numbers(stage, stage.lists.sums(range(24))) == list(list_sum(22).c)
    assert stage._director.read_hero() == "264 B"
