import pytest

from gpuscenes.parts.paint import box_of
from support.scenes import shown, staged, texts


@pytest.mark.parametrize("dies", [8, 12])
def test_every_die_of_a_stack_is_drawn(dies):
    stage = staged("hbm", "wires", settings={"gpu.memory.dies_per_stack": str(dies)})
    heights = {round(box_of(die).top) for die in shown(stage, stage.tower.near.stack.dies)}
    assert len(heights) == dies
    assert f"{dies} DRAM dies" in texts(stage)
    assert [ends.count for ends in stage.tower.ends] == [32, 1024]


@pytest.mark.parametrize(("gpu", "stacks", "total"), [("h100-sxm", 5, "3.35"), ("b200", 8, "7.7")])
def test_the_sum_counts_the_stacks_that_are_drawn(gpu, stacks, total):
    stage = staged("hbm", "bandwidth", gpu)
    assert [len(shown(stage, stack.dies)) for stack in stage.package.solids.stacks] == [8] * stacks
    assert {total, str(stacks), "× 1,024"} <= set(texts(stage))


def test_a_card_without_hbm_ends_on_its_own_memory():
    assert {"RTX 4090", "12", "× 32", "× 21 Gbit/s", "1.01"} <= set(
        texts(staged("hbm", "own_memory", "rtx-4090"))
    )
    fed = (staged("hbm", "per_lane", "rtx-4090").hunger.lanes.colors[:, 1] > 0.7).mean()
    assert fed == pytest.approx(1008 / 2.52 / 4 / 16384, rel=0.011)
