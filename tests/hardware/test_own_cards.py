import shutil

import pytest

from gpulecture.problems import InputError, Place
from gpulecture.storyboard.hardware.files import load_model
from gpulecture.storyboard.paths import packaged_storyboard
from support.hardware import load, model

MINE = """\
format: 1
extends: h100-sxm
gpu:
  name: Prototype X
  sms: {value: 120, source: Our lab's data sheet}
  memory:
    bandwidth: 2.56 TB/s
"""
MEASURED = """\
format: 1
card: Prototype X
date: 2027-01-05
software: CUDA 13.0
tables:
  divergence:
    method: Equal branches.
    rows:
      - {paths: 2, inside_warps: 0.5 ms, between_warps: 0.25 ms}
"""


def write(folder, name, text):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


def problems(gpu, project):
    with pytest.raises(InputError) as refusal:
        load(gpu, project=project)
    return refusal.value.problems


def test_a_small_file_builds_on_a_packaged_card(tmp_path):
    write(tmp_path, "hardware/mine.yaml", MINE)
    mine, notices = load("mine", project=tmp_path)
    gpu = mine.gpu
    assert (gpu.short_name, gpu.fp32_lanes, gpu.memory.pin_rate.to("Gbit/s")) == ("Prototype X", 120 * 128, 4)
    assert (gpu.sms.kind, gpu.sms.source.citation) == ("specified", "Our lab's data sheet")
    assert (mine.baseline, notices, gpu.clock.source) == (None, [], model().gpu.clock.source)


def test_it_inherits_no_measurements_and_no_server(tmp_path):
    mine = load(str(write(tmp_path, "h100-sxm.yaml", "extends: h100-sxm")))[0]
    assert (mine.gpu.has_measurements, mine.gpu.measured.has_waves) == (False, False)
    assert (mine.gpu.latency.memory.kind, mine.server.gpus.kind) == ("illustrative", "illustrative")
    assert "DGX" not in mine.server.name


def test_its_own_measurements_lie_beside_it(tmp_path):
    write(tmp_path, "hardware/mine.yaml", MINE)
    write(tmp_path, "measurements/mine.yaml", MEASURED)
    gpu = load("mine", project=tmp_path)[0].gpu
    [row] = gpu.measured.divergence
    assert (gpu.has_measurements, gpu.measured.has_matmul) == (True, False)
    assert (row.inside_warps / row.between_warps, row.inside_warps.kind) == (2, "measured")
    assert "Equal branches" in row.inside_warps.source.citation


def test_a_packaged_card_takes_a_projects_measurements_unless_they_are_of_another_card(tmp_path):
    write(tmp_path, "measurements/b200.yaml", MEASURED)
    assert load("b200", project=tmp_path)[0].gpu.has_measurements
    shutil.copy(packaged_storyboard() / "measurements/h100-sxm.yaml", tmp_path / "measurements/b200.yaml")
    b200, [notice] = load("b200", project=tmp_path)
    assert not b200.gpu.measured.has_matmul
    assert "`gpu.sms` is 148, but the measured card had 132" in notice.message


def test_a_copied_card_keeps_its_measurements_only_until_it_is_edited(tmp_path):
    for folder in ("hardware", "measurements"):
        shutil.copytree(packaged_storyboard() / folder, tmp_path / folder)
    assert load(project=tmp_path)[0].gpu.has_measurements
    card = tmp_path / "hardware/h100-sxm.yaml"
    card.write_text(card.read_text().replace("1830 MHz", "1500 MHz"))
    edited, [notice] = load(project=tmp_path)
    assert (edited.gpu.tensor_clock.to("MHz"), edited.gpu.measured.has_matmul) == (1500, False)
    assert "left out" in notice.message


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("format: 1", "format: 2", 1, "format: 1"),
        ("h100-sxm", "h100-smx", 2, "Did you mean `h100-sxm`?"),
        ("h100-sxm", "../outside.yaml", 2, "Unknown GPU"),
        ("value: 120", "value: 200", 5, "`gpu.die.sms`"),
        ("value: 120", "value: [1, 2]", 5, "one value"),
        ("source: Our", "kind: Our", 5, "Unknown kind"),
        ("bandwidth:", "bandwith:", 7, "Did you mean `gpu.memory.bandwidth`?"),
        ("2.56 TB/s", "2.56 TB", 7, "with a unit"),
        ("TB/s\n", "TB/s\ngpu.sms: 100\n", 8, "given twice"),
        ("extends: h100-sxm\n", "", None, "extends: h100-sxm"),
    ],
)
def test_a_mistake_in_a_card_is_reported_at_its_line(tmp_path, old, new, line, words):
    path = write(tmp_path, "hardware/mine.yaml", MINE.replace(old, new))
    [problem] = problems("mine", tmp_path)
    assert problem.place == Place(str(path), line)
    assert words in problem.message


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("divergence", "divergance", 6, "Did you mean `divergence`?"),
        ("    method: Equal branches.\n", "", 7, "`method:` is missing"),
        ("0.5 ms", "0.5 GB", 9, "with a unit"),
        ("0.5 ms", "0 ms", 9, "more than zero"),
        ("paths: 2, ", "", 9, "`paths:` is missing"),
        ("paths: 2", "paths: 2.5", 9, "whole"),
    ],
)
def test_a_mistake_in_measurements_is_reported_at_its_line(tmp_path, old, new, line, words):
    path = write(tmp_path, "measurements/b200.yaml", MEASURED.replace(old, new))
    [problem] = problems("b200", tmp_path)
    assert problem.place == Place(str(path), line)
    assert words in problem.message


def test_cards_that_extend_each_other_are_refused(tmp_path):
    write(tmp_path, "hardware/a.yaml", "extends: b")
    write(tmp_path, "hardware/b.yaml", "extends: a")
    assert "a → b → a" in problems("a", tmp_path)[0].message


def test_a_storyboard_cannot_name_a_file_outside_its_folder(tmp_path):
    outside = write(tmp_path, "outside.yaml", MINE)
    project = tmp_path / "storyboard"
    (project / "hardware").mkdir(parents=True)
    with pytest.raises(InputError, match="Put the card's file in hardware/"):
        load_model(str(outside), [], project, Place("lecture.yaml", 3))
    (project / "hardware/link.yaml").symlink_to(outside)
    assert "outside the storyboard's folder" in problems("link", project)[0].message
