"""The race, the crossover, the dependency graphs and Amdahl's ceiling."""

import pytest

from gpuscenes.diagrams.vehicles import people_curves
from gpuscenes.geometry import to_pixels
from gpuscenes.parts.paint import box_of
from support.scenes import script_of, shown, staged, texts


def people(shape):
    return len(shape.points) / len(people_curves((0, 0), 1))


@pytest.mark.parametrize(
    ("changes", "minutes", "by_car"),
    [({}, 100, 20), ({"bus_speed": 40, "bus_seats": 60}, 90, 20), ({"car_speed": 240}, 100, 40)],
)
def test_the_race_follows_from_speeds_and_seats(changes, minutes, by_car):
    stage = staged("latency-throughput", "race", **changes)
    for road, stairs, delivered in zip(stage.tracks, stage.stairs, (by_car, 120), strict=True):
        assert people(road.arrived) == delivered
        assert people(road.waiting) + people(road.vehicle.passengers) == 120 - delivered
        assert stage.plot.values_at(to_pixels(stairs.points[-1])) == pytest.approx((minutes, delivered))


@pytest.mark.parametrize(("gpu", "lanes", "clock"), [("h100-sxm", 16896, 1.98e9), ("a100-sxm", 6912, 1.41e9)])
def test_the_lines_cross_where_the_gpu_first_wins(gpu, lanes, clock):
    stage = staged("cores-vs-lanes", "crossover", gpu)
    first = next(
        n for n in range(33, 10**6) if 1e-5 + -(-n // lanes) * 1000 / clock < -(-n // 1792) * 1000 / 2.9e9
    )
    assert stage.plot.values_at(box_of(stage.crossing).center)[0] == pytest.approx(first)
    assert [chip.lanes.count for chip in stage.chips] == [1792, lanes]


@pytest.mark.parametrize(("length", "rounds", "total"), [(8, 3, "44"), (4, 2, "26")])
def test_dots_stand_in_the_rounds_that_their_arrows_allow(length, rounds, total):
    stage = staged("independence", "tree", length=length)
    rows = [
        len({round(box_of(dot).center[1]) for dot in graph.dots}) for graph in (stage.regrouped, stage.links)
    ]
    assert rows == [rounds, length] == [int(clock.number.text) for clock in stage.clocks]
    assert shown(stage, stage.regrouped.results)[-1].text == total
    assert [label.text for label in stage.links.results[:4]] == ["1", "9", "89", "30"]


@pytest.mark.parametrize(("serial", "rounds"), [(0.2, 20), (0.4, 35)])
def test_the_timeline_and_the_ceiling_follow_the_chain(serial, rounds):
    timeline = staged("parallel-limit", "share_mixture", serial=serial).lower
    length = box_of(timeline.chain, timeline.rest).width / timeline.box.width
    assert length == pytest.approx(rounds / 80, abs=0.005)
    stage = staged("parallel-limit", "ceiling", serial=serial)
    assert stage.plot.values_at(box_of(stage.roof).center)[1] == pytest.approx(1 / serial)
    assert f"{1 / serial:g}×" in texts(stage)


def test_the_vehicles_keep_their_seats_from_one_chapter_to_the_next():
    files = "chapters/07-latency-throughput.yaml", "chapters/08-cores-vs-lanes.yaml"
    race, chips = (script_of(file).chapters[0].spec.parameters for file in files)
    assert (chips.car_seats, chips.bus_seats) == (race.car_seats, race.bus_seats)
    car, bus = staged("cores-vs-lanes", "vehicles", car_seats=2, bus_seats=60).fleet
    assert len(bus.passengers.points) == 30 * len(car.passengers.points)
