import itertools
import random

import pytest

from gpulecture.problems import InputError, Place
from gpulecture.storyboard.hardware.files import Setting, load_model
from gpumodel.digest import digest
from gpumodel.errors import ModelError
from gpumodel.expressions import evaluate
from gpumodel.figure import Figure
from gpumodel.hardware.amending import Amendment, Statement
from gpumodel.hardware.measured import TABLES
from gpumodel.hardware.what_if import SETTABLE, what_if
from gpumodel.model import FIELDS
from gpumodel.node import Derived, Given
from gpumodel.printing import printed
from support.hardware import GPUS, MAIN_FIGURES, load, model, random_edit, scaled


def amend(settings, gpu="h100-sxm"):
    """As `load`, without reading the files again."""
    amendment = Amendment(model(gpu).entries, [Statement(*pair) for pair in settings.items()])
    refusals = " ".join(refusal.message for refusal in amendment.refusals)
    return None if refusals else what_if(model(gpu), amendment.entries), refusals


def test_a_given_figure_is_replaced_and_the_rest_follows():
    changed, notices = load(settings={"gpu.sms": "66", "gpu.l2": "40 MB"})
    assert (changed.gpu.fp32_lanes, changed.gpu.l2.value) == (66 * 128, 40 * 2**20)
    assert changed.gpu.peak.bf16 * 2 == changed.baseline.gpu.peak.bf16
    assert (changed.gpu.sms.kind, changed.gpu.clock.kind, notices) == ("what-if", "specified", [])


@pytest.mark.parametrize(
    ("name", "value", "solved", "unit", "expected"),
    [
        ("gpu.memory.bandwidth", "4.8 TB/s", "gpu.memory.pin_rate", "Gbit/s", 4800 * 8 / 5120),
        ("gpu.memory.capacity", "100 GB", "gpu.memory.stack_capacity", "GiB", 20),
        ("gpu.peak.bf16", "540.672 TFLOP/s", "gpu.tensor_clock", "GHz", 1),
        ("gpu.ridge.bf16", "100 FLOP/B", "gpu.memory.pin_rate", "Gbit/s", 132 * 4096 * 1.83 / 100 * 8 / 5120),
        ("gpu.fp32_lanes", "12,800", "gpu.sms", "", 100),
        ("gpu.block.max_shared_memory", "99 KB", "gpu.sm.shared_memory", "KiB", 100),
        ("gpu.pcie.generation", "4", "gpu.pcie.lane_rate", "Gbit/s", 16),
        ("gpu.l2", "100 MB", "gpu.die.l2", "MiB", 100),
    ],
)
def test_a_setting_moves_one_named_figure_and_says_so(name, value, solved, unit, expected):
    changed, [notice] = load(settings={name: value})
    assert evaluate(solved, changed.scope).to(unit) == pytest.approx(expected)
    assert changed.changed - {name} == {solved}
    assert notice.severity == "warning"
    assert f"`{solved}`" in notice.message


def test_a_new_fp32_peak_moves_the_clock_and_the_waits_that_it_counts():
    changed, notices = load(settings={"gpu.peak.fp32": "33.792 TFLOP/s"})
    assert changed.gpu.clock.to("GHz") == pytest.approx(1)
    moved = ["gpu.clock", "gpu.latency.l2", "gpu.latency.memory"]
    assert sorted(changed.changed) == moved
    assert all(f"changes `{name}`" in notice.message for name, notice in zip(moved, notices, strict=True))


def test_every_solvable_figure_can_be_set_and_reads_back():
    for name in [name for name, field in FIELDS.items() if isinstance(field, Derived) and field.solves]:
        wanted = evaluate(name, model().scope) / 2
        changed, refusals = amend(
            {name: printed(wanted, unit="" if not wanted.dimension else None, digits=12)}
        )
        assert changed, refusals
        assert evaluate(name, changed.scope).value == pytest.approx(wanted.value), name


def test_the_order_of_settings_does_not_matter():
    settings = {
        "gpu.ridge.bf16": "100 FLOP/B",
        "gpu.peak.bf16": "500 TFLOP/s",
        "gpu.fp32_lanes": "12800",
    }
    stacks = {"gpu.memory.stacks": "4"}
    models = [amend(dict(order) | stacks)[0] for order in itertools.permutations(settings.items())]
    assert len(set(map(digest, models))) == 1
    assert models[0].gpu.memory.bandwidth.to("TB/s") == pytest.approx(5)


def test_the_later_of_two_settings_of_one_name_holds():
    settings = [Setting("gpu.sms", sms, Place("--set")) for sms in ("100", "0", "100", "120")]
    assert load_model("h100-sxm", settings, None, Place("--gpu"))[0].gpu.sms == 120


@pytest.mark.parametrize(
    "settings",
    [
        {"gpu.sms": "132"},
        {"gpu.memory.capacity": "80 GB", "gpu.l2": "51200 KB"},
        {"gpu.memory.bandwidth": "3352.32 GB/s", "gpu.pcie.generation": "5"},
    ],
)
def test_the_real_value_changes_nothing(settings):
    same, notices = load(settings=settings)
    assert (same.baseline, notices, digest(same)) == (None, [], digest(model()))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"gpu.sms": "0"}, "`gpu.sms` must be more than zero"),
        ({"gpu.sms": "200"}, "raise `gpu.die.sms`"),
        ({"gpu.fp32_lanes": "25600"}, "raise `gpu.die.sms`"),
        ({"gpu.sms": "100.5"}, "whole"),
        ({"gpu.sms": "1000", "gpu.die.sms": "1000"}, "at most 400"),
        ({"gpu.sms": "132 GB"}, "plain number"),
        ({"gpu.sms": "many"}, "`gpu.sms`: `many` is not a number"),
        ({"gpu.fp32_lanes": "10000"}, "`gpu.sms` is a count"),
        ({"gpu.memory.stacks": "7"}, "raise `gpu.memory.sites`"),
        ({"gpu.memory.stacks": "20", "gpu.memory.sites": "20"}, "at most 16"),
        ({"gpu.memory.bandwidth": "-1 TB/s"}, "`gpu.memory.bandwidth` must be more than zero"),
        ({"gpu.memory.bandwidth": "4.8 TB"}, "like `3.35 TB/s`"),
        ({"gpu.memory.bandwidth": "4.8"}, "with a unit"),
        ({"gpu.memory.bandwidth": "4.8 MB/s"}, "within 1,000 times"),
        ({"gpu.ridge.bf16": "0"}, "more than zero"),
        ({"gpu.sm.shared_memory": "300 KB"}, "raise `gpu.sm.l1_and_shared`"),
        ({"gpu.sm.fp32_lanes": "130"}, "such as 132"),
        ({"gpu.l2": "100 MB", "gpu.die.l2": "60 MB"}, "`gpu.die.l2` must be at least 100 MiB"),
        ({"gpu.gpcs": "4"}, "`gpu.gpcs` must be at least 8"),
        ({"gpu.warp_size": "64"}, "`gpu.warp_size` is 32"),
        ({"gpu.memory.refresh": "1 s"}, "leak"),
        ({"gpu.pcie.generation": "6"}, "Set `gpu.pcie.lane_rate` as well"),
        ({"gpu.memory.bandwidth": "4 TB/s", "gpu.memory.pin_rate": "5 Gbit/s"}, "Keep one"),
        ({"gpu.peak.bf16": "1 PFLOP/s", "gpu.peak.fp8": "1 PFLOP/s"}, "both decide `gpu.tensor_clock`"),
        ({"gpu.die.disabled_sms": "0"}, "Set `gpu.die.sms` or `gpu.sms`"),
        ({"gpu.memory.bandwith": "4 TB/s"}, "Did you mean `gpu.memory.bandwidth`?"),
        ({"sms": "100"}, "Did you mean `gpu.sms`?"),
        ({"gpu.memory": "80 GB"}, "is a group"),
        ({"gpu.has_hbm": "false"}, "follows from other figures"),
        ({"gpu.measured.card": "mine"}, "measurement file"),
    ],
)
def test_what_cannot_be_is_refused_by_name(settings, words):
    with pytest.raises(InputError) as refusal:
        load(settings=settings)
    assert words in str(refusal.value)


def test_all_mistakes_are_reported_each_at_its_own_line():
    pairs = [("gpu.sms", "0"), ("gpu.clock", "2 GHz"), ("gpu.l3", "1 MB"), ("gpu.memory.capacity", "1 s")]
    settings = [Setting(*pair, Place("lecture.yaml", line)) for line, pair in enumerate(pairs, 1)]
    with pytest.raises(InputError) as refusal:
        load_model("h100-sxm", settings, None, Place("--gpu"))
    assert [problem.place.line for problem in refusal.value.problems] == [1, 3, 4]


def test_a_larger_die_holds_more_sms():
    gpu = model(settings={"gpu.sms": "201", "gpu.die.sms": "210"}).gpu
    assert (sum(gpu.die.enabled_by_gpc), sum(gpu.die.sites_by_gpc)) == (201, 210)
    assert model("a100-sxm", {"gpu.sms": "128"}).gpu.die.enabled_by_gpc == (16,) * 8
    assert model(settings={"gpu.sms": "3"}).gpu.die.enabled_by_gpc == (1, 1, 1, 0, 0, 0, 0, 0)


def test_nvlink_can_be_removed_and_added():
    without = model(settings={"gpu.nvlink.links": "0"})
    assert (without.gpu.has_nvlink, without.server.has_switches) == (False, False)
    assert "Set `gpu.nvlink.links` as well" in amend({"gpu.nvlink.bandwidth": "50 GB/s"}, "rtx-4090")[1]
    assert "`gpu.nvlink.link_bandwidth`" in amend({"gpu.nvlink.links": "4"}, "rtx-4090")[1]
    added = model("rtx-4090", {"gpu.nvlink.generation": "3", "gpu.nvlink.links": "4"})
    assert added.gpu.nvlink.bandwidth.to("GB/s") == 100


def test_a_what_if_drops_only_the_measurements_that_it_makes_false():
    gpu = model(settings={"gpu.memory.bandwidth": "4.8 TB/s"}).gpu
    assert (gpu.has_measurements, gpu.measured.has_matmul, gpu.measured.has_divergence) == (
        False,
        False,
        True,
    )
    with pytest.raises(ModelError, match=r"gpu\.measured\.has_matmul"):
        _ = gpu.measured.matmul
    assert model(settings={"cpu.cores": "64", "gpu.power": "500 W"}).gpu.has_measurements
    assert not model(settings={"gpu.name": "Mine"}).gpu.measured.has_divergence


def test_tables_hang_on_names_that_exist():
    given = [name for name in SETTABLE if not isinstance(FIELDS[name], Derived)]
    for table in TABLES.values():
        assert all(any(name.startswith(start) for name in given) for start in table.hangs_on)
        assert getattr(model().gpu.measured, f"has_{table.name}")


@pytest.mark.parametrize("gpu", GPUS)
def test_edits_from_half_to_double_are_accepted(gpu):
    names = [name for name in MAIN_FIGURES if "nvlink" not in name or model(gpu).gpu.has_nvlink]
    edits = [scaled(gpu, name, factor) for name in names for factor in (0.5, 2)]
    for edit in edits + [random_edit(seed, gpu, figures=6) for seed in range(15)]:
        changed, refusals = amend(edit, gpu)
        assert changed, refusals
        assert sum(changed.gpu.die.enabled_by_gpc) == changed.gpu.sms
        for name, text in edit.items():
            value = evaluate(name, changed.scope)
            typed = Figure.parse(text, binary=value.notation == "binary")
            assert value.value == pytest.approx(typed.value, rel=1e-4)


@pytest.mark.parametrize("gpu", ["h100-sxm", "a100-sxm", "rtx-4090"])
def test_any_settings_are_refused_or_leave_a_usable_model(gpu):
    chance, real, accepted = random.Random(gpu), model(gpu), 0
    names = [name for name in SETTABLE if isinstance(FIELDS[name], Given | Derived)]
    for _ in range(150):
        settings = {}
        for name in chance.sample(names, 2):
            factor = chance.choice([-1, 0, 0.01, 0.5, 0.5, 1, 2, 2, 3, 1e9])
            settings[name] = printed(evaluate(name, model().scope) * factor, digits=6)
        if changed := amend(settings, gpu)[0]:
            accepted += 1
            assert changed is real or changed.baseline is real
            assert sum(changed.gpu.die.enabled_by_gpc) == changed.gpu.sms
            assert changed.gpu.ridge.bf16 > 0
    assert accepted > 10


@pytest.mark.parametrize("faster", [{"gpu.clock": "3960 MHz"}, {"gpu.peak.fp32": "133.8 TFLOP/s"}])
def test_a_faster_clock_does_not_hurry_the_memory(faster):
    latency = model("h100-sxm", faster).gpu.latency
    assert (latency.shared, latency.l2, latency.memory) == (23, 2 * 284, 2 * 685)
    assert latency.memory_time.to("ns") == pytest.approx(685 / 1.98, rel=1e-3)
    assert model("a100-sxm", faster).gpu.latency.memory.illustrative


@pytest.mark.parametrize("wait", [{"gpu.latency.memory": "800"}, {"gpu.latency.memory_time": "200 ns"}])
def test_a_stated_wait_holds_at_the_stated_clock(wait):
    assert model("h100-sxm", {"gpu.clock": "4 GHz"} | wait).gpu.latency.memory == 800
