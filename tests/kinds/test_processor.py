import pytest

from support.scenes import shown, staged


@pytest.mark.parametrize(("position", "registers"), [(0, ["1", "2", "3"]), (2, ["8", "3", "11"])])
def test_the_processor_ends_with_the_sum_in_a_register_and_in_memory(position, registers):
    stage = staged("processor", "store", position=position)
    assert [token[1].text for token in shown(stage, stage.run.tokens.values())] == registers
    assert shown(stage, stage.store_room.lists.c.items) == [stage.store_room.lists.c.items[position]]
    stage = staged("processor", "tally", position=position)
    assert (len(stage.ticks.useful), len(stage.ticks.cells), stage._director.read_hero()) == (
        1,
        16,
        "1 of 16",
    )
