import pytest

from gpuscenes.parts.paint import box_of
from support.scenes import staged, texts


@pytest.mark.parametrize(("gpu", "share", "lanes"), [("h100-sxm", 0.5, "16,896"), ("a100-sxm", 0.3, "6,912")])
def test_tiles_and_bars_show_the_share_of_arithmetic(gpu, share, lanes):
    die = staged("chip-area", "shares", gpu, gpu_arithmetic=share).floor.gpu_die
    tiles = {role: len(each.squares.points) for role, each in die.tiles.items()}
    assert tiles["arithmetic"] / sum(tiles.values()) == pytest.approx(share)
    assert box_of(die.bar["arithmetic"]).width / die.box.width == pytest.approx(share)
    assert {"1,792", lanes} <= set(texts(staged("chip-area", "lanes", gpu)))
