import pytest

from gpuscenes.parts.paint import box_of
from support.scenes import shown, staged, texts


@pytest.mark.parametrize(
    ("step", "stride", "sectors", "useful"),
    [
        ("adjacent", 1, 4, "100%"),
        ("every_other", 2, 8, "50%"),
        ("spread", 8, 32, "12.5%"),
        ("spread", 5, 20, "20%"),
    ],
)
def test_threads_land_on_their_floats_and_light_those_sectors(step, stride, sectors, useful):
    stage = staged("coalescing", step, stride=max(3, stride))
    lit = [box_of(sector[0]) for sector in shown(stage, stage.grid.fetched)]
    places = [box_of(thread) for thread in shown(stage, stage.grid.wanted)]
    assert len(lit) == sectors and len(places) == 32
    for thread, place in enumerate(places):
        assert place.center == pytest.approx(stage.grid.place(thread * stride).center)
        assert any(sector.holds(place) for sector in lit)
    assert {str(sectors), f"sectors, {useful} useful"} <= set(texts(stage))


@pytest.mark.parametrize(("step", "thrown"), [("one_sector", 7), ("every_other", 32), ("spread", 224)])
def test_every_unwanted_float_is_thrown_away(step, thrown):
    stage = staged("coalescing", step)
    assert sum(len(strokes.points) // 4 for _, strokes in shown(stage, stage.grid.heap)) == thrown


def test_large_strides_are_drawn_under_half_the_prediction():
    stages = [staged("coalescing", step) for step in ("measured", "shortfall")]
    points = [
        each.haul.chart.values_at(box_of(dot).center)
        for each in stages
        for dot in shown(each, each.haul.dots.values())
    ]
    shares = {round(stride): rate / (3352 / min(8, stride)) for stride, rate in points}
    assert shares == pytest.approx({1: 0.96, 2: 0.96, 4: 0.96, 8: 0.96, 16: 0.48, 32: 0.42}, abs=0.01)


@pytest.mark.parametrize(("step", "one_in"), [("cost", 8), ("pairs", 16)])
def test_the_pipe_carries_one_useful_float_in_so_many(step, one_in):
    haul = staged("coalescing", step).haul
    assert len(haul.wasted.points) / len(haul.useful.points) == one_in - 1
