import pytest

from gpuscenes.geometry import to_pixels
from gpuscenes.parts.paint import box_of
from support.scenes import script_of, staged


@pytest.mark.parametrize(("gpu", "lanes", "clock"), [("h100-sxm", 16896, 1.98e9), ("a100-sxm", 6912, 1.41e9)])
def test_the_lines_cross_where_the_gpu_first_wins(gpu, lanes, clock):
    stage = staged("cores-vs-lanes", "crossover", gpu)
    first = next(
        n for n in range(33, 10**6) if 1e-5 + -(-n // lanes) * 1000 / clock < -(-n // 1792) * 1000 / 2.9e9
    )
    cpu, gpu = (stage.near.plot.values_at(to_pixels(each.points[-1])) for each in stage.near.lines)
    assert cpu[0] > first
    assert gpu[1] < cpu[1]
    assert stage.near.plot.values_at(box_of(stage.near.crossing()[1]).center)[0] == pytest.approx(first)
    assert stage._director.read_hero() == f"{float(f'{first:.2g}'):,.0f}"
    assert [chip.lanes.count for chip in stage.contest.chips] == [1792, lanes]


def test_the_vehicles_keep_their_seats_from_one_chapter_to_the_next():
    files = "chapters/07-latency-throughput.yaml", "chapters/08-cores-vs-lanes.yaml"
    race, chips = (script_of(file).chapters[0].spec.parameters for file in files)
    assert (chips.car_seats, chips.bus_seats) == (race.car_seats, race.bus_seats)
    fleet = staged("cores-vs-lanes", "vehicles", car_seats=2, bus_seats=60).fleet
    assert len(fleet.bus.passengers.points) == 30 * len(fleet.car.passengers.points)


@pytest.mark.parametrize("cores", [56, 256])
def test_the_lines_end_in_the_ratio_of_the_peaks_whoever_wins(cores):
    stage = staged("cores-vs-lanes", "full", "a100-sxm", {"cpu.cores": str(cores)})
    cpu, gpu = (stage.far.plot.values_at(to_pixels(line.points[-1]))[1] for line in stage.near.lines)
    assert cpu / gpu == pytest.approx(6912 * 1.41 / (cores * 32 * 2.9), rel=0.03)
