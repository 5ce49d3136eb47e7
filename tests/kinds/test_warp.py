"""What a warp saves and wastes, read back from what is drawn."""

import pytest

from gpumodel.kernels.lists import list_sum
from gpuscenes.chapter.player import rehearsal
from gpuscenes.kinds.threads.adding import add_block
from gpuscenes.parts.paint import box_of
from support.scenes import filled_with, shown, spec_of, staged, texts, theme


def lit(warp):
    bright = filled_with(warp.cells, theme().lanes)
    return [cell in bright for cell in warp.cells]


def test_one_thread_at_a_time_takes_a_card_for_each_instruction():
    player = rehearsal(spec_of("warp", ["alone", "one_by_one"]))
    stage = player.stage
    for beat in range(2):
        player.run_beat(beat, stage.run_at_once)
    assert sum(len(shown(stage, row)) for row in stage.cards.pile) == 128 == int(stage._director.read_hero())


@pytest.mark.parametrize(("thread", "first"), [(7, 0), (19, 16)])
def test_a_warp_gets_the_sums_from_four_instructions(thread, first):
    stage = staged("warp", "one_store", thread=thread)
    assert stage._director.read_hero() == "4" and not shown(stage, stage.cards.pile)
    sums = [int(value[1].text) for value in shown(stage, stage.cards.values[-1])]
    assert sums == list(list_sum(32).c[first : first + 8])


@pytest.mark.parametrize(("size", "masked", "share"), [(100, 28, "78%"), (40, 24, "63%")])
def test_a_ragged_block_masks_the_rest_of_its_last_warp(size, masked, share):
    stage = staged("warp", "price", ragged_size=size)
    assert sum(sum(lit(row)) for row in stage.sawtooth.rows) == size
    assert sum(row.states.count("masked") for row in stage.sawtooth.rows) == masked
    assert share in texts(stage)
    assert float(stage.data.ragged_fill) == pytest.approx(add_block(size, 32).utilisation)


def test_a_blocks_warps_are_spread_evenly_over_the_schedulers():
    stage = staged("warp", "deal", "a100-sxm", block_size=384)
    for scheduler in stage.seating.sm.schedulers:
        assert sum(box_of(scheduler).holds(box_of(slot)) for slot in shown(stage, stage.seating.slots)) == 3


def test_in_the_time_of_one_thread_alone_a_whole_warp_is_done():
    alone, together = staged("warp", "race").rivals
    assert (alone.count.text, together.count.text) == ("1 done", "32 done")
