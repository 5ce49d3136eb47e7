"""The kernel kind's pictures of a product, an attention and a measured time hold what NumPy works out."""

import json
import shutil

import numpy as np
import pytest
import yaml

from gpulecture.storyboard.loading import load_script
from gpuscenes.chapter.player import rehearsal
from gpuscenes.parts.paint import box_of
from support.scenes import STORYBOARD, filled_with, texts
from support.storyboards import errors_of, write_storyboard

A = np.array([1, 2, 0, 3, 2, 1, 3, 1, 0, 3, 1, 2, 3, 1, 2, 0]).reshape(4, 4)
B = np.array([2, 1, 0, 3, 1, 3, 2, 1, 0, 2, 1, 2, 3, 0, 2, 1]).reshape(4, 4)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return shutil.copytree(STORYBOARD / "kernels", tmp_path_factory.mktemp("pictures") / "kernels")


def storyboard(folder, launch, beat, more=""):
    chapter = f"with: {{launch: {launch}.yaml, {more}}}"
    return write_storyboard(folder, f"- {{say: Look., show: {beat}}}", scene="kernel", chapter=chapter)


def played(*arguments):
    player = rehearsal(load_script(storyboard(*arguments)).chapters[0].spec)
    player.run_beat(0, player.stage.run_at_once)
    return player.stage


def table(stage, name):
    return [[float(stage._named(f"~{name} {r} {c} digits")[0].text) for c in (0, 1)] for r in (0, 1)]


@pytest.mark.parametrize(("turn", "inner"), [(1, 2), (2, 4)])
def test_each_turn_adds_its_slice_to_the_totals(folder, turn, inner):
    stage = played(folder, "matmul-16", f"dot, with: {{program: [1, 0], turn: {turn}}}")
    assert table(stage, "totals") == (A[2:, :inner] @ B[:inner, :2]).tolist()


def test_a_rectangle_of_addresses_steps_by_one_across_and_by_the_stride_down(folder):
    stage = played(folder, "matmul-16", "rectangle, with: {program: [1, 0]}")
    sums = [stage._named(f"~address {r} {c} sum")[0].text for r in (0, 1) for c in (0, 1)]
    assert sums == ["8", "9", "12", "13"]


def test_a_cell_each_fetches_a_matrix_once_for_every_column(folder):
    assert "a_ptr, fetched ×4" in texts(played(folder, "matmul-cell", "fetches"))


def test_the_real_tile_follows_from_the_bytes_that_are_loaded(folder):
    assert {"128 × 256", "32,768 totals"} <= set(texts(played(folder, "matmul", "sm")))


def test_a_line_of_the_grouped_order_lights_the_programs_that_agree_on_it(folder):
    stage = played(folder, "matmul-tall", "order, with: {line: across, program: 22}")
    lit = [
        n
        for n in range(54)
        if filled_with(stage._named(f"~tile {n}"), stage.theme.tint(stage.theme.lanes, 0.38))
    ]
    assert lit == [n for n in range(54) if n // 3 % 6 == 1]


@pytest.mark.parametrize(
    ("launch", "tops"), [("attention-online", [3, 3, 3, 3]), ("attention-stale", [1, 1, 3, 3])]
)
def test_only_faded_weights_give_the_plain_answer(folder, launch, tops):
    weights = np.exp(np.array([1, 0, 3, 1]) - tops)
    said = texts(played(folder, launch, "weights, with: {program: [0, 0], until: divided}"))
    assert {f"{np.average([8, 6, 0, 2], weights=weights):.2f}", "plain: 1.25"} <= set(said)


@pytest.mark.parametrize(
    ("launch", "chosen", "count"), [("attention-masked", "", 15), ("attention", "window: 3, skip: true", 11)]
)
def test_turns_are_counted_on_the_square(folder, launch, chosen, count):
    assert played(folder, launch, f"square, with: {{{chosen}}}")._director.read_hero() == str(count)


def test_gaps_leave_the_least_times_share_of_the_measured_one(folder):
    stage = played(folder, "matmul-128", "gaps")
    blocks = [each for each in filled_with(stage.on_stage(), stage.theme.tensor) if box_of(each).height > 100]
    waits = [
        each
        for each in filled_with(stage.on_stage(), stage.theme.tint(stage.theme.waste, 0.14))
        if box_of(each).height > 100
    ]
    seconds = json.loads((folder / "matmul-128.timings.json").read_text())["timings"][0]["seconds"]
    share = sum(box_of(each).width for each in blocks) / box_of(blocks, waits).width
    assert share == pytest.approx(2 * 8192**3 / 989e12 / seconds, abs=0.02)


@pytest.mark.parametrize(
    ("launch", "beat", "said"),
    [
        ("matmul-16", "dot, with: {turn: 3}", "last is 2"),
        ("matmul-16", "dot, with: {line: rows, to: acc}", "rows of code"),
        ("matmul-16", "order, with: {line: rows}", "one number"),
        ("matmul-16", "contest, with: {ratio: [1, 2]}", "`ratio` takes two"),
        ("add", "dot", "is_product"),
    ],
)
def test_what_cannot_be_drawn_is_refused(folder, launch, beat, said):
    ((_, message),) = errors_of(storyboard(folder, launch, beat))
    assert said in message


def test_the_lecture_quotes_code_that_its_kernels_have():
    source = " ".join(path.read_text("utf-8") for path in (STORYBOARD / "kernels").rglob("*.py"))
    chapters = (yaml.safe_load(path.read_text("utf-8")) for path in STORYBOARD.glob("triton/*.yaml"))
    quotes = [beat.get("with", {}).get("quote", "") for each in chapters for beat in each["beats"]]
    rows = {row.partition("#")[0].strip() for quote in quotes for row in quote.splitlines()}
    supposed = {"acc = tl.minimum(acc, 8)", "a_desc = TensorDescriptor.from_tensor(a, [BLOCK, BLOCK])"}
    assert {row for row in rows if row not in source} == supposed
