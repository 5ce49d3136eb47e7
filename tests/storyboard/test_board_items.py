"""Reading a board's items and their files."""

import re
from pathlib import Path

import pytest
from PIL import Image

from gpulecture.problems import Place
from gpulecture.storyboard.assets import project_files
from gpulecture.storyboard.loading import load_script
from gpulecture.storyboard.yaml.nodes import Scalar
from support.storyboards import errors_of, write, write_storyboard


def board(folder, item, beat="show: it"):
    beats, items = f"- {{say: Look., {beat}}}", f"items:\n  it: {item}"
    return write_storyboard(
        folder, beats, scene="board", chapter=items, top="let: {n: 2, twice: '${2 * my.n}'}"
    )


def item_of(path):
    return load_script(path).chapters[0].spec.parameters._items["it"]


@pytest.mark.parametrize(
    "saved",
    [
        b"batch,rate\n1,1.5\n2,1234.25\n",
        b"\xef\xbb\xbfBATCH;Rate\r\n1;1,5\r\n2;1.234,25\r\n",
        b'My runs,\n,\nbatch,rate\n1,1.5\n\n2,"1,234.25"\n,\n',
        b"sep=;\nMy runs\n\nbatch;rate\n2;1234,25\n1;1,5\n4;N/A\n",
        "batch\trate\n1\t1.5\n2\t1234.25\n".encode("utf-16"),
    ],
)
def test_a_csv_reads_alike_however_it_was_saved(tmp_path, saved):
    (tmp_path / "runs.csv").write_bytes(saved)
    path = board(tmp_path, "{chart: runs.csv, x: batch, y: rate}")
    (series,) = item_of(path).series
    assert (series.xs, series.ys) == ((1, 2), (1.5, 1234.25))
    assert tmp_path / "runs.csv" in load_script(path).files


def test_an_item_that_a_card_lacks_is_left_out_by_its_when(tmp_path):
    timed = "{number: '${gpu.measured.fusion.fused}', when: gpu.measured.has_fusion}"
    path = board(tmp_path, f"{{text: Hello}}\n  timed: {timed}")
    for gpu, names in (("h100-sxm", ["it", "timed"]), ("b200", ["it"])):
        assert list(load_script(path, gpu=gpu).chapters[0].spec.parameters._items) == names


def test_an_ambiguous_number_is_named_until_the_item_settles_it(tmp_path):
    write(tmp_path / "runs.csv", "batch;rate\n1;7\n2;1,234\n")
    line, message = errors_of(board(tmp_path, "{chart: runs.csv}"))[0]
    assert line == 3 and "1.234 or 1234" in message
    assert item_of(board(tmp_path, "{chart: runs.csv, decimal: comma}")).series[0].ys == (7, 1.234)


def test_a_sweep_carries_all_that_builds_on_it(tmp_path):
    item = "{chart: '${my.twice}', sweep: my.n, from: 1, to: 5, marks: {here: {x: 3, on: curve}}}"
    graph = item_of(board(tmp_path, item))
    assert graph.series[0].ys == tuple(2 * x for x in graph.series[0].xs)
    assert (graph.series[0].xs[-1], graph.marks[0].y) == (5, 6)


@pytest.mark.parametrize(
    ("item", "beat", "line", "cause"),
    [
        ("{formula: 'a #read(\"talk.yaml\")'}", "show: it", 9, "only mathematics"),
        ("{code: ../secret.py}", "show: it", 9, "outside the storyboard's folder"),
        ("{image: talk.yaml}", "show: it", 9, "cannot be read as an image"),
        ("{code: talk.yaml, lines: 5-99}", "show: it", 9, "between 1 and"),
        ("{bars: {a: 1 GB, b: 1 s}}", "show: it", 9, "share one scale"),
        ("{chart: [[0, 1], [1, 2]], log: x}", "show: it", 9, "log axis cannot show 0"),
        ("{text: a, number: 1}", "show: it", 9, "exactly one"),
        ("{text: Hello}", "show: its", 7, "Did you mean `it`"),
        ("{code: talk.yaml, lines: 2-7}", "show: it, focus: it.9", 7, "from 2 to 7"),
    ],
)
def test_a_mistake_is_named_at_its_line(tmp_path, item, beat, line, cause):
    ((found, message),) = errors_of(board(tmp_path, item, beat))
    assert found == line and cause in message


@pytest.mark.parametrize("link", ["red.png", "{}/red.png", "file://{}/red.png"])
def test_an_svg_reads_no_other_file(tmp_path, link):
    Image.new("RGB", (4, 4), "red").save(tmp_path / "red.png")
    image = f'<image href="{link.format(tmp_path)}" width="9" height="9"/>'
    write(tmp_path / "a.svg", f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{image}</svg>')
    ((_, message),) = errors_of(board(tmp_path, "{image: a.svg}"))
    assert "links to another file" in message


def test_a_packaged_chapters_files_lie_beside_the_packaged_storyboard(tmp_path):
    packaged = project_files.packaged_storyboard()
    values = (Scalar("runs.csv", Place(str(folder / "talk.yaml"))) for folder in (packaged, tmp_path))
    assert [project_files.home_of(value, tmp_path) for value in values] == [packaged, tmp_path]


def test_the_manuals_examples_load(tmp_path):
    page = (Path(__file__).parents[2] / "docs/boards.md").read_text("utf-8")
    whole, *more = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    write(tmp_path / "runs.csv", "batch,tokens_per_s\n1,150\n")
    items = "    items:\n" + re.sub("(?m)^(?=.)", " " * 6, "".join(more))
    text = whole.replace("    items:\n", items).replace("let: {", "let: {batch: 1, ")
    assert load_script(write(tmp_path / "talk.yaml", text)).problems == ()
