"""The chapters that show Triton draw what its kernels compute."""

import pytest

from gpumodel.errors import ModelError
from gpumodel.kernels.compiled import compiled_add
from gpumodel.kernels.lists import list_sum
from gpumodel.kernels.sources import VECTOR_ADD_TRITON
from gpuscenes.chapter.registry import scene_kind
from support.hardware import model
from support.scenes import shown, staged


def numbers(stage, items):
    return [int(item[1].text) for item in shown(stage, items)]


@pytest.mark.parametrize(("length", "block", "threads", "programs"), [(10, 4, 12, 3), (13, 8, 16, 2)])
def test_threads_and_tiles_write_the_same_sums_and_no_more(length, block, threads, programs):
    stage = staged("threads-vs-tiles", "the_end", length=length, block=block)
    assert [len(shown(stage, side.owners)) for side in (stage.cuda, stage.triton)] == [threads, programs]
    for side in (stage.cuda, stage.triton):
        assert numbers(stage, side.lists.c.items) == list(list_sum(length).c)


def test_a_thread_adds_one_pair_and_a_program_a_tile():
    stage = staged("threads-vs-tiles", "one_tile", block=8)
    assert [len(shown(stage, side.lists.c.items)) for side in (stage.cuda, stage.triton)] == [1, 8]


def test_a_tile_that_triton_would_refuse_is_refused():
    kind = scene_kind("next")
    with pytest.raises(ModelError, match="power of two"):
        kind.data(model(), kind.parameters(block=6))._refuse_undrawable()


def test_the_last_program_shows_each_line_s_tile():
    stage, lists = staged("next", "load_and_store", length=11, block=4), list_sum(11)
    assert numbers(stage, stage.tiles["i"]) == [8, 9, 10, 11]
    assert numbers(stage, stage.tiles["x"][:3]) == list(lists.a[8:])
    assert numbers(stage, stage.lists.c.items) == list(lists.c[8:])


def test_the_lecture_ends_with_every_sum():
    stage = staged("next", "every_program")
    assert numbers(stage, stage.lists.c.items) == list(list_sum(22).c)


def test_the_fused_kernel_runs_on_tiles():
    stage = staged("why-triton", "tiles", block=2)
    assert len(shown(stage, stage.marks)) == 8
    assert numbers(stage, stage.outputs.items) == [2 * x + 1 for x in numbers(stage, stage.inputs.items)]


def test_reads_that_close_up_waste_nothing():
    addresses = staged("why-triton", "chores").jobs[0]
    assert not len(addresses.wasted.points)
    addresses.run_to(0)
    assert len(addresses.wasted.points) == len(addresses.read.points) == 32 * 16


@pytest.mark.parametrize(("gpu", "sms"), [("h100-sxm", 132), ("a100-sxm", 108)])
def test_the_add_reaches_every_sm(gpu, sms):
    stage = staged("software-stack", "to_chip", gpu)
    assert len(shown(stage, stage.sms)) == sms


def test_the_recorded_listings_are_of_the_kernel_on_screen():
    assert compiled_add().source == VECTOR_ADD_TRITON


@pytest.mark.parametrize(
    ("step", "operations"),
    [
        ("to_ptx", ["ld.global", "ld.global", "add.f32", "st.global"]),
        ("to_machine_code", ["LDG", "LDG", "FADD", "STG"]),
    ],
)
def test_each_listing_picks_out_load_load_add_store(step, operations):
    page = staged("software-stack", step).page
    for row, operation in zip(page.colors, operations, strict=True):
        assert operation in page.inks[row][0].text


def test_the_bits_on_screen_are_the_assemblers():
    stage = staged("software-stack", "to_machine_code")
    for strip, instruction in zip(stage.bits, compiled_add().machine_code, strict=True):
        bits = "".join("1" if color[:3].sum() > 1 else "0" for color in strip.colors)
        assert (len(bits), int(bits, 2)) == (128, int(instruction.bits, 16))
