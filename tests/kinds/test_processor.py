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


def test_every_adder_that_shares_control_stores_the_sum_of_its_own_registers():
    stage = staged("processor", "shared")
    x, y, stored = (
        [int(n.text) for n in shown(stage, each)]
        for each in (*stage.crew.held[:2], stage.crew.lists.c.numbers)
    )
    assert stored == [a + b for a, b in zip(x, y, strict=True)]
    assert len(stored) == len(shown(stage, stage.crew.adders)) == 8
