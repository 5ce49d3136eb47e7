"""Too much of anything is refused before any of it is worked out."""

import re
from pathlib import Path

import pytest

from gpulecture.storyboard import budget
from gpulecture.storyboard.loading import load_script
from gpulecture.storyboard.paths import packaged_storyboard
from gpulecture.storyboard.yaml.reader import MAX_MISTAKES
from support.storyboards import errors_of, write, write_storyboard

pytestmark = pytest.mark.usefixtures("tiny_scene")

LAB = "lab: {controls: {tile: [16, 32]}, show: first, question: Q, answer: '${1}', figures: {A: '%s'}}"


def repeated(folder, beat, beats=200, chapters=200, more=""):
    """Aliases keep the files small."""
    for n in range(chapters):
        listed = ", ".join([f"&beat {beat}", *["*beat"] * (beats - 1)])
        write(folder / f"{n}.yaml", f"id: c{n}\ntitle: T\nscene: tiny\nbeats: [{listed}]\n{more}")
    return write(folder / "talk.yaml", f"title: T\nchapters: {[f'{n}.yaml' for n in range(chapters)]}")


@pytest.mark.parametrize(
    ("beat", "sizes", "words"),
    [
        ("{say: %s}" % ("word " * 390), {}, "1,000,000 characters"),
        ("{say: Hi.}", {}, "5,000 beats"),
        ("{say: Hi., claim: [%s]}" % ("true, " * 20), {"chapters": 20}, "50,000 values"),
        ("{say: '%s'}" % ("${gpu.sms} " * 170), {"chapters": 1}, "50,000 terms"),
        ("{say: %s}" % ("131 x " * 300), {"chapters": 1}, "50,000 terms"),
        ("{say: Hi., Claim: %s0 > 0}" % ("waves(9).count + " * 12), {"chapters": 1}, "50,000 terms"),
        ("{say: Hi.}", {"beats": 2, "more": LAB % ("${1 + 1}" * 100)}, "50,000 terms"),
    ],
    ids=["long beats", "many beats", "values", "figures", "typed numbers", "kernels", "labs"],
)
def test_the_whole_storyboard_is_bounded(tmp_path, monkeypatch, beat, sizes, words):
    monkeypatch.setattr("gpulecture.storyboard.loading.resolve_chapter", lambda *_: pytest.fail("too late"))
    [(line, message)] = errors_of(repeated(tmp_path, beat, **sizes))
    assert line in (4, 5)
    assert words in message


def test_the_whole_lecture_takes_under_a_fifth_of_each_limit(monkeypatch):
    monkeypatch.setattr(budget, "LIMITS", {what: most // 5 for what, most in budget.LIMITS.items()})
    assert load_script(packaged_storyboard(), chapters=["roofline"]).chapters


def test_the_limits_are_documented():
    reference = (Path(__file__).parents[2] / "docs/storyboard.md").read_text("utf-8")
    [row] = re.findall(r"^\| All the chapters.*", reference, re.MULTILINE)
    assert all(f"{most:,} {what}" in row for what, most in budget.LIMITS.items())


@pytest.mark.parametrize("name", ["talk.yaml", "hardware/h100-sxm.yaml", "themes/dark.yaml"])
def test_a_flood_of_mistakes_is_cut_short(tmp_path, name):
    path = write_storyboard(tmp_path)
    write(tmp_path / name, "".join(f"key{n}: 1\n" for n in range(1000)))
    *listed, (_, last) = errors_of(path)
    assert [line for line, _ in listed] == list(range(1, MAX_MISTAKES + 1))
    assert "Reading stops" in last


def test_mistakes_count_across_chapters(tmp_path):
    assert "Reading stops" in errors_of(repeated(tmp_path, "{sya: Hi.}", beats=20))[-1][1]


def test_large_unreadable_files_are_not_all_read(tmp_path):
    write(tmp_path / "a.yaml", "# filler\n" * 15_000 + "a: [")
    path = write(tmp_path / "talk.yaml", "title: T\nchapters:\n" + "  - a.yaml\n" * 10)
    assert errors_of(path)[-1] == (
        4,
        "Reading stops at this file. Mend the mistakes so far, and run it again.",
    )


def test_text_is_bounded_once_it_is_filled_in(tmp_path):
    path = write_storyboard(
        tmp_path, "- say: " + "${scene.name}" * 3, chapter=f"with: {{name: {'a' * 1000}}}"
    )
    assert errors_of(path) == [(7, "Filled in, this has over 2,000 characters. Shorten it.")]


@pytest.mark.parametrize("rows", [0, 201])
def test_a_measured_table_is_bounded(tmp_path, rows):
    table = f"load_latency: {{method: M, rows: [{'{working_set: 1 KiB, cycles: 3}, ' * rows}]}}"
    write(tmp_path / "measurements/h100-sxm.yaml", f"card: C\ndate: D\nsoftware: S\ntables:\n  {table}")
    assert errors_of(write_storyboard(tmp_path)) == [(5, f"A table has from 1 to 200 rows, not {rows}.")]


@pytest.mark.parametrize(("cards", "last", "words"), [(1, "c0", "extend itself"), (11, "b200", "10 steps")])
def test_extends_must_end(tmp_path, cards, last, words):
    for n in range(cards):
        write(tmp_path / f"hardware/c{n}.yaml", f"extends: {f'c{n + 1}' if n + 1 < cards else last}")
    [(line, message)] = errors_of(write_storyboard(tmp_path), gpu="c0")
    assert (line, words in message) == (1, True)


def test_an_id_fits_in_a_file_name(tmp_path):
    path = write_storyboard(tmp_path)
    write(path, path.read_text().replace("id: one", "id: " + "\U00020000" * 60))
    assert "An id names files" in errors_of(path)[0][1]
