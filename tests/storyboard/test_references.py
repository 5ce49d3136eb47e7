import pytest

from gpulecture.storyboard.loading import load_script
from gpulecture.storyboard.paths import packaged_storyboard
from gpulecture.storyboard.references import packaged_references
from support.storyboards import errors_of, write


def using(folder, *items):
    return write(folder / "talk.yaml", "title: A\nchapters:\n" + "".join(f"  - {item}\n" for item in items))


def test_a_used_chapter_is_the_packaged_one_on_this_hardware(tmp_path):
    [used] = load_script(using(tmp_path, "Use: Lecture/Roofline"), gpu="a100-sxm").chapters
    [packaged] = load_script(packaged_storyboard(), gpu="a100-sxm", chapters=["roofline"]).chapters
    assert (used.number, used.id, used.title, used.beats) == (1, "roofline", packaged.title, packaged.beats)
    assert used.place.file.endswith("talk.yaml")


def test_keys_are_replaced_and_parameters_merged(tmp_path, monkeypatch):
    chapter = (
        "{id: a, title: A, scene: roofline, with: {precision: fp16, batch: 8}, beats: [say: Hi.], lab: x}"
    )
    package = using(tmp_path / "package", chapter).parent
    monkeypatch.setattr("gpulecture.storyboard.references.packaged_storyboard", lambda: package)
    write(tmp_path / "own.yaml", "{use: talk/a, id: b, title: Mine, with: {Batch: 64}, lab: none}")
    merged, other = load_script(using(tmp_path, "own.yaml", "{use: talk/a, scene: die}")).chapters
    assert (merged.id, merged.title, merged.beats[0].text) == ("b", "Mine", "Hi.")
    assert (merged.spec.parameters.precision, merged.spec.parameters.batch) == ("fp16", 64)
    assert other.spec.kind == "die"


@pytest.mark.parametrize(
    ("reference", "words"),
    [
        ("lecture/rooflin", "`lecture/roofline`?"),
        ("roofline", "`lecture/roofline`?"),
        ("../../x/y", "STORYBOARD/ID"),
    ],
)
def test_an_unknown_chapter_is_one_mistake(tmp_path, reference, words):
    [(line, message)] = errors_of(using(tmp_path, f"use: {reference}"))
    assert line == 3
    assert words in message


def test_a_reference_names_one_chapter():
    references = packaged_references()
    assert len(references) == len(set(references)) > 54
