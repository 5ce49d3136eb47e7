from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gpumodel.errors import ModelError
from gpumodel.figure import Figure
from gpumodel.printing import printed

parse = Figure.parse


def test_arithmetic_carries_units():
    assert (parse("14 GB") / parse("2 TB/s")).to("ms") == pytest.approx(7)
    assert 2 * parse("1 GHz") * parse("4 B") - parse("1 GB/s") == parse("7 GB/s")
    assert sum([parse("1 GB"), parse("500 MB")]) == parse("1.5 GB")


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: parse("3 GB") + 5,
        lambda: parse("3 GB") < parse("3 GFLOP"),
        lambda: parse("3 GB").to("s"),
        lambda: parse("3 GB") / 0,
        lambda: parse("3 GB").rounded("floor"),
        lambda: parse("2") ** parse("1 s"),
        lambda: parse("-1") ** 0.5,
        lambda: parse("1e300") * 1e300,
        lambda: range(parse("2.5")),
    ],
)
def test_meaningless_arithmetic_is_refused(mistake):
    with pytest.raises(ModelError):
        mistake()


def test_rounding_error_changes_no_comparison_or_count():
    three = (Figure(0.1) + 0.2) * 10
    assert three.value != 3
    assert (three == 3, three > 3, three <= 3) == (True, False, True)
    assert int(three.rounded("ceil")) == 3


def test_a_result_knows_its_origins():
    guess = replace(parse("5 ns"), name="latency", kind="illustrative")
    rate = parse("1 GB/s").named("rate")
    assert [origin.name for origin in (guess * rate).named("in_flight").origins()] == ["latency", "rate"]
    assert (guess * rate).illustrative
    assert not (rate * 2).illustrative


@pytest.mark.parametrize(
    ("figure", "options", "text"),
    [
        (parse("3352.32 GB/s"), {}, "3.35 TB/s"),
        (parse("3352.32 GB/s"), {"unit": "GB/s"}, "3,352 GB/s"),
        (parse("989.43 TFLOP/s"), {"digits": 4}, "989.4 TFLOP/s"),
        (parse("999.7 GB"), {}, "1 TB"),
        (parse("80 GB", binary=True), {}, "80 GiB"),
        (parse("16 GB", binary=True) * 5, {}, "80 GiB"),
        (parse("80 GiB").written("decimal"), {}, "85.9 GB"),
        (parse("400 Gb/s"), {}, "400 Gbit/s"),
        (parse("2500 ns"), {}, "2.5 µs"),
        (parse("590 FLOP") / parse("2 B"), {}, "295 FLOP/B"),
        (parse("0 s"), {}, "0 s"),
        (16896, {}, "16,896"),
        (16896, {"digits": 2}, "17,000"),
        (0.125, {"digits": 2}, "0.13"),
        (0.125, {"unit": "%"}, "12.5%"),
        (8e10, {}, "80 billion"),
        (1048576, {"unit": ""}, "1,048,576"),
    ],
)
def test_printing(figure, options, text):
    assert printed(figure, **options) == text


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.floats(1e-3, 1e15), st.sampled_from(["", "B", "B/s", "FLOP/s", "ns", "Hz", "W", "FLOP/B"]))
def test_what_is_printed_reads_back_within_its_rounding(value, unit):
    figure = Figure.of(value, unit)
    again = parse(printed(figure))
    assert again.dimension == figure.dimension
    assert again.value == pytest.approx(figure.value, rel=0.005)


def test_a_figure_made_from_an_int_converts_to_float():
    assert float(Figure(4)) == 4.0
