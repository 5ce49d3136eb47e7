import pickle

import pytest

from gpulecture.storyboard.loading import load_script
from gpumodel.figure import Figure
from gpuscenes.chapter.registry import kind_packages
from support.storyboards import errors_of, write, write_storyboard

pytestmark = pytest.mark.usefixtures("tiny_scene")


def chapter(name, more="", scene="tiny"):
    return f"{{id: {name}, title: T, scene: {scene}, beats: [{{say: Hi.}}], {more}}}"


def listing(folder, *chapters):
    return write(folder / "talk.yaml", "title: T\nchapters:\n" + "".join(f"- {each}\n" for each in chapters))


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("blocks", "16,896", 16896),
        ("blocks", "1e3", 1000),
        ("blocks", "010", 10),
        ("blocks", "${gpu.sms * 2}", 264),
        ("share", "25%", 0.25),
        ("share", "${1 / 8}", 0.125),
        ("precision", "FP32", "fp32"),
        ("tile", "32", 32),
        ("name", "no", "no"),
        ("name", "1.10", "1.10"),
        ("name", "1:30", "1:30"),
        ("name", "On ${gpu.sms} SMs", "On 132 SMs"),
        ("busy", "Yes", True),
        ("busy", "${gpu.sms > 1}", True),
        ("sizes", '[1, "2,048", "${gpu.sms}"]', (1, 2048, 132)),
        ("sizes", "7", (7,)),
        ("weights", "3.35e11 B", Figure(3.35e11) * Figure.parse("1 B")),
        ("weights", "${gpu.memory.capacity / 2}", Figure.parse("40 GiB")),
    ],
)
def test_a_parameter_is_typed_by_its_field(tmp_path, name, typed, value):
    script = load_script(write_storyboard(tmp_path, chapter=f"with:\n  {name}: {typed}"))
    found = getattr(script.chapters[0].spec.parameters, name)
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("block: 3", "Did you mean `blocks`?"),
        ("blocks: 0", "greater than or equal to 1"),
        ("blocks: 2.5", "integer"),
        ("blocks: many", "not a number"),
        ("blocks: 3 GB", "plain number"),
        ("blocks: ${gpu.sms > 1}", "true or false"),
        ("blocks: ${gpu}", "a group of values"),
        ("blocks: ${scene.share}", "Unknown name `scene`"),
        ("share: 0,5", "comma"),
        ("precision: fp23", "Did you mean `fp32`?"),
        ("tile: 17", "16 or 32"),
        ("weights: 5", "between 1 GB and 2 TB"),
        ("sizes: {a: 1}", "not keys"),
    ],
)
def test_a_bad_parameter(tmp_path, typed, words):
    [(line, message)] = errors_of(write_storyboard(tmp_path, chapter=f"with:\n  {typed}"))
    assert line == 9
    assert words in message


def test_what_cannot_be_drawn_is_reported_at_the_chapter(tmp_path):
    [(line, message)] = errors_of(write_storyboard(tmp_path, chapter="with: {blocks: 13}"))
    assert line == 3
    assert "Thirteen blocks do not fit." in message


def test_labels_are_passed_on_unfilled(tmp_path):
    labels = "labels:\n  Heading: ${scene.blocks} blocks\n  batch: ${batch | exact} at once"
    spec = load_script(write_storyboard(tmp_path, chapter=labels)).chapters[0].spec
    assert spec.labels == {"heading": "${scene.blocks} blocks", "batch": "${batch | exact} at once"}
    assert pickle.loads(pickle.dumps(spec)).parameters == spec.parameters


def test_rewording_a_retired_label_draws_a_warning_and_nothing_else(tmp_path):
    script = load_script(write_storyboard(tmp_path, chapter="labels:\n  footer: ${gone} rows"))
    assert [(each.severity, each.place.line) for each in script.problems] == [("warning", 9)]
    assert "no longer draws the label `footer`" in script.problems[0].message
    assert script.chapters[0].spec.labels == {}


@pytest.mark.parametrize(
    ("label", "words"),
    [
        ("haeding: Hi", "Did you mean `heading`?"),
        ("heading: ${batch}", "Unknown name `batch`"),
        ("batch: ${batch | 3 digts}", "`15 digits`"),
        ("heading: ${gpu.sms", "never closed"),
    ],
)
def test_a_bad_label(tmp_path, label, words):
    [(line, message)] = errors_of(write_storyboard(tmp_path, chapter=f"labels:\n  {label}"))
    assert line == 9
    assert words in message


def test_when_chooses_chapters_and_numbers_follow(tmp_path):
    path = listing(
        tmp_path, chapter("a", "when: gpu.sms > 200"), chapter("b", "when: false"), chapter("b"), chapter("c")
    )
    assert [(each.number, each.id) for each in load_script(path).chapters] == [(1, "b"), (2, "c")]
    assert errors_of(path, chapters=["a"]) == [(3, "This `when:` leaves `a` out of the lecture.")]


def test_a_chosen_chapter_keeps_its_number_whatever_is_wrong_with_the_others(tmp_path, monkeypatch):
    monkeypatch.setitem(kind_packages(), "broken", "support.no_such_package")
    write(tmp_path / "bad.yaml", "id: [")
    path = listing(tmp_path, chapter("a", scene="broken"), "bad.yaml", "absent.yaml", chapter("d"))
    assert [(each.number, each.id) for each in load_script(path, chapters=["D"]).chapters] == [(4, "d")]
    messages = " ".join(message for _, message in errors_of(path, chapters=["bad"]))
    assert "Unknown chapter `bad`" in messages
    assert "not closed" in messages


@pytest.mark.parametrize(
    "written", ["chapters/one.yaml", "chapters\\one.yaml", "Chapters/ONE.yaml", "./chapters/one.yaml"]
)
def test_a_chapter_file_is_found_beside_the_storyboard(tmp_path, written):
    folder = tmp_path / "Ann's [draft] lecture é"
    write(folder / "chapters/one.yaml", "# A comment\n" + chapter("one"))
    [found] = load_script(listing(folder, written)).chapters
    assert (found.id, found.place.line) == ("one", 2)
    assert found.place.file.endswith("one.yaml")


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("chapters/onr.yaml", "Did you mean `chapters/one.yaml`?"),
        ("../outside.yaml", "outside the storyboard's folder"),
        ("{outside}", "outside the storyboard's folder"),
        ("link.yaml", "outside the storyboard's folder"),
        ("chapters", "no chapter file"),
        ("x" * 300, "no chapter file"),
        ("talk.yaml", "storyboards do not nest"),
    ],
    ids=lambda value: value[:20],
)
def test_a_chapter_file_must_be_in_the_project(tmp_path, entry, words):
    outside, project = write(tmp_path / "outside.yaml", chapter("outside")), tmp_path / "project"
    write(project / "chapters/one.yaml", chapter("one"))
    (project / "link.yaml").symlink_to(outside)
    [(line, message)] = errors_of(listing(project, entry.format(outside=outside)))
    assert line == 3
    assert words in message


@pytest.mark.parametrize("name", ["../up", "/top", "a/b", "'a\\b'", "..", "'a b'", "'-x'", "a" * 61])
def test_an_id_cannot_leave_the_output_folder(tmp_path, name):
    [(_, message)] = errors_of(listing(tmp_path, chapter(name)))
    assert "An id names files" in message


def test_ids_differ_by_more_than_case(tmp_path):
    [(line, message)] = errors_of(listing(tmp_path, chapter("one"), chapter("One")))
    assert line == 4
    assert "talk.yaml:3" in message


def test_chapter_counts_are_bounded(tmp_path):
    assert "at most 200 chapters" in errors_of(listing(tmp_path, *["a.yaml"] * 201))[0][1]
    assert "No chapter" in errors_of(write(tmp_path / "talk.yaml", "title: T\nchapters: []"))[0][1]
    write(tmp_path / "a.yaml", "# filler\n" * 100_000)
    assert "bytes in all" in errors_of(listing(tmp_path, *["a.yaml"] * 3))[0][1]
