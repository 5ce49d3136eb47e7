import pytest

from gpumodel.errors import ModelError
from gpuscenes.kit import CONTENT, Appear, box_of
from gpuscenes.maths import typeset
from gpuscenes.widgets.bars import Amount, Bars
from gpuscenes.widgets.formula import Formula
from gpuscenes.widgets.timeline import Span, Timeline
from support.scenes import theme
from support.stages import WHITE, surveyed


def test_a_formulas_terms_stand_where_they_are_written():
    formula = Formula('"time" = B / w', theme(), ("B", "w"), size=100)
    top, bottom = box_of(formula.part("B")), box_of(formula.part("w"))
    assert top.bottom < bottom.top and top.center[0] == pytest.approx(bottom.center[0], abs=10)
    assert top.height == pytest.approx(68.3, abs=2)  # Computer Modern's capitals are 0.683 em high.
    assert surveyed(lambda stage: stage.play(Appear(formula), formula.light("B", WHITE))).findings == ()


@pytest.mark.parametrize(
    "source",
    [
        '#read("secret")',
        'std.read("secret")',
        'x_std.eval("1")',
        "a $ b",
        'a // "\n#x',
        '"\\"" #x',
        'a "b',
        "bytes",
    ],
)
def test_a_formula_is_mathematics_and_nothing_else(source):
    with pytest.raises(ModelError):
        typeset(source)


def test_bars_share_one_scale_and_race_at_one_speed():
    bars = Bars(CONTENT, [Amount("short", 1, WHITE), Amount("long", 4, WHITE)], theme())
    widths = []

    def step(stage):
        race = bars.race()
        race.begin(stage, 1)
        for progress in (0.125, 1):
            race.update(progress)
            widths.append([box_of(bar.fill).width for bar in bars.bars])

    assert surveyed(step).findings == ()
    assert widths[0][0] == pytest.approx(widths[0][1])
    assert widths[1][1] == pytest.approx(4 * widths[1][0])


def test_a_timeline_draws_nothing_of_the_future():
    spans = [Span(0, 0, 4, WHITE, "fetch"), Span(1, 6, 8, WHITE, "sum")]
    timeline = Timeline(CONTENT, ["warp 0", "warp 1"], spans, theme())
    assert surveyed(lambda stage: stage.play(Appear(timeline.frame), timeline.run_to(3))).findings == ()
    assert box_of(timeline.bars[0]).width / box_of(timeline.tracks[0]).width == pytest.approx(3 / 8, abs=0.01)
    assert ([label.text for label in timeline.captions], len(timeline.bars[1].points)) == (["fetch", ""], 0)
