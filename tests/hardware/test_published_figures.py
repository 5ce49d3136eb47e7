"""The six cards against NVIDIA's published figures, and the H100 against its device properties."""

import pickle

import pytest

from gpumodel.digest import digest
from gpumodel.errors import ModelError
from gpumodel.expressions import evaluate
from gpumodel.figure import Figure
from support.hardware import GPUS, load, model

MIB, GIB = 2**20, 2**30

# In the order of GPUS. Dense TFLOP/s, GB/s one way.
PUBLISHED = {
    "gpu.peak.fp32": (1e12, (66.9, 51, 19.5, 67, 75, 82.6)),
    "gpu.peak.tf32": (1e12, (494.7, 378, 156, 494.5, 1125, 82.6)),
    "gpu.peak.fp16": (1e12, (989.4, 756, 312, 989.5, 2250, 165.2)),
    "gpu.peak.bf16": (1e12, (989.4, 756, 312, 989.5, 2250, 165.2)),
    "gpu.peak.fp8": (1e12, (1978.9, 1513, None, 1979, 4500, 330.3)),
    "gpu.memory.bandwidth": (1e9, (3352, 2000, 2039, 4800, 7700, 1008)),
    "gpu.pcie.bandwidth": (1e9, (63.02, 63.02, 31.51, 63.02, 63.02, 31.51)),
    "gpu.nvlink.bandwidth": (1e9, (450, 300, 300, 450, 900, None)),
}
EXACT = {
    "gpu.sms": (132, 114, 108, 132, 148, 128),
    "gpu.fp32_lanes": (16896, 14592, 6912, 16896, 18944, 16384),
    "gpu.l2 / 1 MiB": (50, 50, 40, 60, 126, 72),
    "gpu.memory.capacity / 1 GiB": (80, 80, 80, 141, 180, 24),
    "gpu.sm.max_threads": (2048, 2048, 2048, 2048, 2048, 1536),
    "gpu.block.max_shared_memory / 1 KiB": (227, 227, 163, 227, 227, 99),
    "gpu.has_hbm": (True, True, True, True, True, False),
    "server.nvlink_gpus": (8, 2, 8, 8, 8, 1),
}


@pytest.mark.parametrize("name", PUBLISHED)
def test_rates_multiply_out_to_the_published_ones(name):
    scale, rates = PUBLISHED[name]
    for gpu, rate in zip(GPUS, rates, strict=True):
        if rate is None:
            with pytest.raises(ModelError, match="has no"):
                evaluate(name, model(gpu).scope)
        elif (gpu, name) == ("b200", "gpu.peak.fp32"):
            # NVIDIA publishes two digits and no clock; the device's highest gives 74.4.
            assert evaluate(name, model(gpu).scope).value == pytest.approx(rate * scale, rel=0.01)
        else:
            assert evaluate(name, model(gpu).scope).value == pytest.approx(rate * scale, rel=0.005), gpu


@pytest.mark.parametrize("expression", EXACT)
def test_counts_and_capacities_are_exact(expression):
    assert tuple(evaluate(expression, model(gpu).scope) for gpu in GPUS) == EXACT[expression]


def test_the_h100_has_two_clocks_and_the_known_ridges():
    gpu = model().gpu
    assert (gpu.clock.to("MHz"), gpu.tensor_clock.to("MHz")) == (1980, 1830)
    assert round(gpu.peak.fp32.to("TFLOP/s"), 1) == 66.9
    assert round(gpu.peak.of("bf16").to("TFLOP/s"), 1) == 989.4
    assert (round(gpu.ridge.fp32.value), round(gpu.ridge.bf16.value)) == (20, 295)
    assert (gpu.max_threads, gpu.register_files.value) == (270_336, 33 * MIB)


def test_the_host_and_the_dram_kinds():
    hardware = model()
    assert hardware.cpu.peak.fp32.to("TFLOP/s") == pytest.approx(56 * 64 * 2.9 / 1000)
    assert hardware.cpu.peak.bf16.to("TFLOP/s") == pytest.approx(56 * 1024 * 2.9 / 1000)
    assert hardware.cpu.memory.bandwidth.to("GB/s") == pytest.approx(281.6)
    assert hardware.dram.gddr6x.total_bandwidth == model("rtx-4090").gpu.memory.bandwidth
    assert hardware.dram.hbm3.total_bandwidth == hardware.gpu.memory.bandwidth
    assert hardware.pcie.gen3.bandwidth.to("GB/s") == pytest.approx(15.75, abs=0.01)
    assert hardware.server.nic_bandwidth.to("GB/s") == 50
    assert hardware.server.gpu_memory.value == 640 * GIB
    assert hardware.server.links_by_switch == (5, 5, 4, 4)


def test_limits_match_the_measured_device():
    gpu = model().gpu
    device = gpu.measured.device
    pairs = [
        (device.sms, gpu.sms),
        (device.warp_size, gpu.warp_size),
        (device.max_threads_per_sm, gpu.sm.max_threads),
        (device.max_threads_per_block, gpu.block.max_threads),
        (device.max_blocks_per_sm, gpu.sm.max_blocks),
        (device.registers_per_sm, gpu.sm.registers),
        (device.shared_per_sm, gpu.sm.shared_memory),
        (device.default_shared_per_block, gpu.block.default_shared_memory),
        (device.max_shared_per_block, gpu.block.max_shared_memory),
        (device.reserved_shared_per_block, gpu.block.reserved_shared_memory),
        (device.l2, gpu.l2),
        (device.bus_width, gpu.memory.bus_width),
        (device.bandwidth, gpu.memory.bandwidth),
        (device.clock, gpu.clock),
    ]
    assert [described.name for measured, described in pairs if measured != described] == []
    assert 0.98 < device.memory / gpu.memory.capacity < 1


def test_latencies_are_the_measured_plateaus():
    gpu = model().gpu
    rows, inside = gpu.measured.load_latency, gpu.measured.sm_latency
    in_l2 = next(row for row in rows if row.working_set > gpu.sm.l1_and_shared * 4)
    measured = [inside.fma, inside.shared, rows[0].cycles, in_l2.cycles, rows[-1].cycles]
    stated = [getattr(gpu.latency, name).value for name in ("fma", "shared", "l1", "l2", "memory")]
    assert stated == pytest.approx([figure.value for figure in measured], rel=0.02)


@pytest.mark.parametrize("gpu", GPUS)
def test_every_figure_has_a_listed_source(gpu):
    loaded, notices = load(gpu)
    figures = [entry for entry in loaded.entries.values() if isinstance(entry, Figure)]
    assert notices == []
    assert len(figures) > 100
    # A source that is not listed keeps its key as its citation, and a figure with none cites its file.
    assert [
        f.name for f in figures if " " not in f.source.citation or ".yaml with" in f.source.citation
    ] == []


@pytest.mark.parametrize("gpu", sorted(set(GPUS) - {"h100-sxm", "h200-sxm"}))
def test_no_card_shows_the_measurements_of_another(gpu):
    card = model(gpu)
    assert not card.gpu.has_measurements
    assert not card.gpu.measured.has_divergence
    assert card.gpu.latency.memory.illustrative
    own = ["gpu.l2_bandwidth"] if gpu == "h100-pcie" else []
    assert [name for name, entry in card.entries.items() if getattr(entry, "kind", "") == "measured"] == own


@pytest.mark.parametrize("gpu", GPUS)
def test_enabled_sms_fill_the_stated_gpcs_in_pairs(gpu):
    card = model(gpu).gpu
    enabled = card.die.enabled_by_gpc
    assert (sum(enabled), sum(map(bool, enabled)), sum(card.die.sites_by_gpc)) == (
        card.sms,
        card.gpcs,
        card.die.sms,
    )
    assert all(
        sms % 2 == 0 and sms <= sites for sms, sites in zip(enabled, card.die.sites_by_gpc, strict=True)
    )


def test_a_used_model_pickles_to_the_same_digest():
    changed = model(settings={"gpu.pcie.lanes": "8"})
    assert evaluate("gpu.peak.bf16 > 0", changed.scope)
    copy = pickle.loads(pickle.dumps(changed))
    assert digest(copy) == digest(changed) != digest(model())
    assert digest(copy.baseline) == digest(load()[0])
    assert copy.gpu.measured.divergence == changed.gpu.measured.divergence


@pytest.mark.parametrize(
    ("feature", "cards"),
    [
        ("has_clusters", {"h100-sxm", "h100-pcie", "h200-sxm", "b200"}),
        ("has_tensor_memory", {"b200"}),
        ("runs_recorded_code", {"h100-sxm", "h100-pcie", "h200-sxm"}),
        ("has_rated_clocks", {"h100-sxm", "h100-pcie", "a100-sxm", "rtx-4090"}),
    ],
)
def test_which_cards_have_a_feature(feature, cards):
    assert {name for name in GPUS if getattr(model(name).gpu, feature)} == cards


@pytest.mark.parametrize(("capability", "clusters"), [("12.0", True), ("gfx942", False)])
def test_features_follow_the_compute_capability(capability, clusters):
    gpu = model("b200", {"gpu.compute_capability": capability}).gpu
    assert (gpu.has_clusters, gpu.has_tensor_memory, gpu.runs_recorded_code) == (clusters, False, False)
