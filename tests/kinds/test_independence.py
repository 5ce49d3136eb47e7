import pytest

from gpuscenes.parts.paint import box_of
from support.scenes import shown, staged


@pytest.mark.parametrize(("length", "rounds", "total"), [(8, 3, "44"), (4, 2, "26")])
def test_dots_stand_in_the_rounds_that_their_arrows_allow(length, rounds, total):
    stage = staged("independence", "tree", length=length)
    rows = [
        len({round(box_of(dot).center[1]) for dot in graph.dots})
        for graph in (stage.regrouped, stage.loops.links)
    ]
    assert (
        rows == [rounds, length] == [int(board.clock.text.split()[0]) for board in (stage.left, stage.right)]
    )
    assert shown(stage, stage.regrouped.results)[-1].text == total
    assert [label.text for label in stage.loops.links.results[:4]] == ["1", "9", "89", "30"]
