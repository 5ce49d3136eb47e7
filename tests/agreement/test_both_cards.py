"""The model against the tables that both shipped cards have. docs/model.md gives the same ranges."""

import json
from pathlib import Path

import pytest

from gpumodel.kernels.attention import attention
from gpumodel.kernels.llm import llm
from gpumodel.kernels.loads import warp_load
from gpumodel.kernels.occupancy import occupancy
from support.hardware import model

CARDS = ("h100-sxm", "h200-sxm")


def span(ratios):
    ratios = [float(ratio) for ratio in ratios]
    return round(min(ratios), 2), round(max(ratios), 2)


def misses(card, phase):
    gpu = model(card).gpu
    for row in getattr(gpu.measured, f"llm_{phase}"):
        arguments = {name: value for name, value in vars(row).items() if name != "time"}
        yield row.time / getattr(llm(gpu, **arguments), phase).time_floor


@pytest.mark.parametrize(
    ("card", "decode", "prefill"),
    [("h100-sxm", (1.24, 1.58), (1.77, 2.00)), ("h200-sxm", (1.19, 1.95), (1.77, 1.99))],
)
def test_a_language_model_misses_its_floors_by_the_documented_factors(card, decode, prefill):
    assert (span(misses(card, "decode")), span(misses(card, "prefill"))) == (decode, prefill)
    documented = (Path(__file__).parents[2] / "docs/model.md").read_text(encoding="utf-8")
    assert all(f"{least:.2f}–{most:.2f}" in documented for least, most in (decode, prefill))


@pytest.mark.parametrize("card", CARDS)
def test_attentions_main_memory_traffic(card):
    gpu = model(card).gpu
    assert len(gpu.measured.attention_traffic) == 4
    for row in gpu.measured.attention_traffic:
        cost = attention(gpu, row.n, row.d, row.heads, row.batch)
        # Writes still in L2 are not counted, so a short run comes in under the model.
        assert cost.standard.traffic - gpu.l2 < row.standard < 1.02 * cost.standard.traffic
        assert 0.8 < row.cudnn / cost.tiled.least_traffic < 1.05
        assert 0.8 * cost.tiled.least_traffic < row.flash < cost.tiled.traffic / 5


@pytest.mark.parametrize("card", CARDS)
def test_attentions_kernels_add_up_to_the_whole_and_a_causal_one_skips_half(card):
    measured = model(card).gpu.measured
    whole = {int(row.n): row.standard_time for row in measured.attention}
    apart = {int(row.n): row for row in measured.attention_kernels}
    for n in (2048, 4096, 8192, 16384):
        assert float(apart[n].standard_time / whole[n]) == pytest.approx(1, abs=0.05)
    assert float(apart[16384].causal_flash_time / apart[16384].flash_time) == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize("card", CARDS)
def test_the_hardware_file_holds_the_measured_l2_bandwidth_and_waits(card):
    gpu = model(card).gpu
    least, most = span(row.bandwidth / gpu.l2_bandwidth for row in gpu.measured.l2_read)
    assert 0.98 <= least <= most <= 1.02
    waits = {row.working_set.to("MiB"): row.cycles for row in gpu.measured.load_latency}
    assert span([waits[8] / gpu.latency.l2, waits[256] / gpu.latency.memory]) == (1, 1)
    assert {gpu.l2_bandwidth.kind, gpu.latency.memory.kind} == {"measured"}


def test_the_exact_rules_hold_on_the_h200():
    gpu, path = (
        model("h200-sxm").gpu,
        Path(__file__).parents[2] / "storyboard/measurements/h200-sxm.checks.json",
    )
    checks = json.loads(path.read_text(encoding="utf-8"))
    assert [occupancy(gpu, *case[:3]).blocks_per_sm == case[3] for case in checks["occupancy"]] == [
        True
    ] * 360
    assert [warp_load(gpu, *case[:3]).sectors == case[3] for case in checks["sectors"]] == [True] * 228
