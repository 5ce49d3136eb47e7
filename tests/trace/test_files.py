"""Launch files, stored traces and timings, and the command."""

import gzip
import json
import pickle
import shutil

import pytest
from typer.testing import CliRunner

from gpulecture.cli.app import app
from gpulecture.preview.retracing import retrace_stale
from gpulecture.problems import InputError, Place
from gpulecture.storyboard.assets.traces import read_trace
from gpulecture.storyboard.hardware.settings import read_model
from gpulecture.storyboard.yaml.nodes import Scalar
from gpulecture.storyboard.yaml.reader import Reader
from gpulecture.trace.launch_file import read_plan
from gpumodel.digest import digest
from support.traces import KERNELS


@pytest.fixture
def project(tmp_path):
    for name in ("streaming.py", "add.yaml", "add.trace", "add.timings.json"):
        shutil.copy(KERNELS / name, tmp_path)
    return tmp_path


def read(project):
    reader = Reader()
    return read_trace(reader, Scalar("add.yaml", Place("lecture.yaml", 3)), project) or str(
        reader.problems[0]
    )


def card(name="h100-sxm", *settings):
    return read_model(Reader(), {}, None, name, settings).gpu


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_stored_trace_serves_every_card_and_says_what_it_does_not_know(project):
    (project / "streaming.py").write_bytes((KERNELS / "streaming.py").read_bytes().replace(b"\n", b"\r\n"))
    trace = read(project)
    assert digest(pickle.loads(pickle.dumps(trace))) == digest(trace)
    assert trace.workload(card()).time_floor.to("s") == pytest.approx(1.2e9 / 3.35e12, rel=0.01)
    assert trace.footing(card("h200-sxm")).registers == 26
    assert trace.footing(card("a100-sxm")) is None
    assert trace.timing(card()).time.kind == "measured"
    assert trace.timing(card("h200-sxm")) is trace.timing(card("h100-sxm", "gpu.clock=1 GHz")) is None


def altered(old, new):
    return lambda content: gzip.compress(gzip.decompress(content).replace(old, new))


@pytest.mark.parametrize(
    ("file", "change", "said"),
    [
        ("streaming.py", lambda content: b"\n" + content, "stale: `streaming.py` has changed"),
        ("add.yaml", lambda content: content.replace(b"1024", b"512"), "stale: `add.yaml` has changed"),
        ("add.trace", lambda content: content[:-9], "damaged"),
        ("add.trace", lambda _: gzip.compress(b"[" * 10**5), "damaged"),
        ("add.trace", lambda _: gzip.compress(b" " * 33_000_000, 1), "unpacks to more"),
        ("add.trace", altered(b'"line":2', b'"line":99'), "do not agree"),
        ("add.trace", altered(b'"shape":[4]', b'"shape":[5]'), "damaged"),
        ("add.trace", altered(b'"format":1', b'"format":2'), "format 2"),
        ("add.trace", altered(b'"streaming.py"', b'"../streaming.py"'), "outside"),
    ],
)
def test_a_stale_or_damaged_trace_says_what_to_run(project, file, change, said):
    (project / file).write_bytes(change((project / file).read_bytes()))
    assert said in read(project)
    assert "Run: gpulecture trace " in read(project)


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ("ceil(n / block)", "n / block", 6, "ceil"),
        ("shown: {n:", "shown: {m:", 5, "not one of `sizes`"),
        ("x: {shape: [n]}", "x: {shape: [n], dtype: fp33}", 7, "Did you mean `fp32`"),
        ("x: {shape: [n]}", "x: {shape: [n, n]}", 7, "at most 256 GiB"),
        ("streaming.py", "steaming.py", 2, "no file"),
    ],
)
def test_a_launch_files_mistake_has_its_line(project, old, new, line, said):
    edit(project / "add.yaml", old, new)
    with pytest.raises(InputError) as raised:
        read_plan(Reader(), project / "add.yaml", {})
    assert any(said in each.message and each.place.line == line for each in raised.value.problems)


def test_an_edit_above_the_kernel_keeps_its_names_its_timing_and_other_cards(project):
    names = [line.name for line in read(project).listing.lines]
    edit(project / "streaming.py", "import torch\n", "import torch\n\nUNUSED = 1\n")
    result = CliRunner().invoke(app, ["trace", str(project / "add.yaml"), "--gpu", "a100-sxm", "--json"])
    [row] = json.loads(result.stdout)
    assert (row["programs"], row["loaded_bytes"], row["lines"]) == (97_657, 800_000_024, names)
    assert row["time_floor"] == pytest.approx(1.2e9 / 2.039e12, rel=0.01)
    assert [each.capability for each in read(project).compiled] == ["8.0", "9.0"]
    assert read(project).timings


def test_the_preview_traces_a_changed_launch_again_which_drops_its_timing(project):
    edit(project / "add.yaml", "100000003", "4096")
    edit(project / "add.yaml", "fill: 0", "fill: -inf")
    assert retrace_stale([project], "9.0") == []
    assert read(project).ledger.programs == 4
    assert not read(project).timings


def test_all_gpus_compiles_for_every_packaged_architecture(project):
    assert CliRunner().invoke(app, ["trace", str(project / "add.yaml"), "--all-gpus"]).exit_code == 0
    assert all(read(project).footing(card(name)) for name in ("a100-sxm", "rtx-4090", "b200"))


def test_shown_values_reach_the_picture_and_leave_the_real_launch_random(project):
    edit(project / "add.yaml", "x: {", "x: {shown: [3, 1], ")
    plan, _ = read_plan(Reader(), project / "add.yaml", {})
    assert (plan.shown.arrays[0].numbers, plan.real.arrays[0].fill) == ((3, 1), "normal")
