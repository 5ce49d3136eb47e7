import pytest

from gpuscenes.diagrams.vehicles import people_curves
from gpuscenes.geometry import to_pixels
from support.scenes import staged


def people(shape):
    return len(shape.points) / len(people_curves((0, 0), 1))


@pytest.mark.parametrize(
    ("changes", "minutes", "by_car"),
    [({}, 100, 20), ({"bus_speed": 40, "bus_seats": 60}, 90, 20), ({"car_speed": 240}, 100, 40)],
)
def test_the_race_follows_from_speeds_and_seats(changes, minutes, by_car):
    stage = staged("latency-throughput", "race", **changes)
    for road, stairs, delivered in zip(stage.crowd.roads, stage.tally.stairs, (by_car, 120), strict=True):
        assert people(road.arrived) == delivered
        assert people(road.waiting) + people(road.vehicle.passengers) == 120 - delivered
        assert stage.tally.plot.values_at(to_pixels(stairs.points[-1])) == pytest.approx((minutes, delivered))


def test_the_dashed_line_rises_at_the_throughput():
    slopes = staged("latency-throughput", "throughput").slopes
    (start, low), (stop, high) = map(slopes.plot.values_at, to_pixels(slopes.slope(1).points[[0, -1]]))
    assert 60 * (high - low) / (stop - start) == pytest.approx(60)
