"""A theme's own font files."""

import pickle
import shutil
from dataclasses import replace
from io import BytesIO

import pytest
from fontTools import subset
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from gpulecture.jobs.cached import SurveyJob
from gpulecture.storyboard.loading import load_script
from gpuscenes.chapter.clips import rehearsal, survey
from gpuscenes.fonts import font_path, shape_text, text_width, use_fonts
from gpuscenes.theme import FontFile
from support.storyboards import errors_of, write, write_storyboard


@pytest.fixture(autouse=True)
def _packaged_fonts_afterwards():
    yield
    use_fonts({})


def themed(folder, file="fonts/mine.ttf"):
    write(folder / "themes/mine.yaml", f"fonts:\n  regular: {file}\n")
    return write_storyboard(folder, scene="roofline", top="theme: mine")


def spec_in(folder, font):
    (folder / "fonts").mkdir(parents=True, exist_ok=True)
    shutil.copy(font, folder / "fonts/mine.ttf")
    return load_script(themed(folder)).chapters[0].spec


def test_the_font_travels_in_the_spec_and_sets_the_text(tmp_path):
    packaged = load_script(write_storyboard(tmp_path, scene="roofline")).chapters[0].spec
    sent = pickle.dumps(spec_in(tmp_path, font_path("mono")))
    shutil.rmtree(tmp_path / "fonts")

    def title_width(spec, title):
        return rehearsal(replace(spec, title=title)).stage.title.advance

    own = pickle.loads(sent)
    assert title_width(own, "iiii") == title_width(own, "MMMM")
    assert text_width("i", 100) == pytest.approx(60 * 0.85)  # 0.6 em is so wide that it shrinks to the limit.
    assert title_width(packaged, "iiii") < title_width(packaged, "MMMM") / 2


def test_keys_follow_the_content_and_not_the_place(tmp_path):
    here, there = (spec_in(tmp_path / name, font_path("mono")) for name in ("here", "there"))
    other = spec_in(tmp_path / "here", font_path("regular"))
    assert SurveyJob(here).key == SurveyJob(there).key != SurveyJob(other).key
    assert survey(here)[0].fingerprint == survey(there)[0].fingerprint != survey(other)[0].fingerprint


def test_a_missing_glyph_is_reported(tmp_path):
    font, cutter = TTFont(font_path("mono")), subset.Subsetter(subset.Options(layout_features=[]))
    cutter.populate(unicodes=range(32, 127))
    cutter.subset(font)
    font.save(tmp_path / "ascii.ttf")
    [beat] = survey(replace(spec_in(tmp_path, tmp_path / "ascii.ttf"), title="2 × 2"))
    assert any(found.rule == "glyph" and "lacks: ×" in found.message for found in beat.findings)


def test_bad_files_are_reported_at_their_line(tmp_path):
    project = tmp_path / "project"
    write(project / "words.ttf", "Not a font.")
    write(project / "web.woff2", "wOF2")
    (project / "cut.ttf").write_bytes(font_path("mono").read_bytes()[:20_000])
    for file, cause in {
        "words.ttf": "cannot be read as a font",
        "cut.ttf": "cannot be read as a font",
        "web.woff2": "is a web font",
        "Helvetica": "no font file",
        font_path("mono"): "leads outside",
    }.items():
        [(line, message)] = errors_of(themed(project, file))
        assert line == 2 and cause in message


@pytest.fixture
def in_reading_order():
    """Sets text in a font whose glyphs differ in height, and reads it back from the left."""
    alphabet = " GPU0245()%אבגدو"
    names = [".notdef", *(f"g{ord(letter)}" for letter in alphabet)]
    glyphs = {}
    for height, name in enumerate(names):
        pen = TTGlyphPen(None)
        pen.moveTo((0, 0))
        pen.lineTo((50, 10 * height + 10))
        pen.lineTo((100, 0))
        pen.closePath()
        glyphs[name] = pen.glyph()
    font = FontBuilder(1000)
    font.setupGlyphOrder(names)
    font.setupCharacterMap({ord(letter): f"g{ord(letter)}" for letter in alphabet})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(names, (500, 0)))
    font.setupHorizontalHeader()
    font.save(saved := BytesIO())
    use_fonts({"regular": FontFile("alphabet", saved.getvalue())})

    def read(text):
        shapes = shape_text(text, "regular").points.reshape(len(text), -1, 2)
        unit = shape_text(" ", "regular").points[:, 1].max() / 2
        return [alphabet[round(shape[:, 1].max() / unit) - 2] for shape in shapes]

    return read


@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [
        ("אבג GPU 2024", ["GPU 2024 ", "ג", "ב", "א"]),
        ("دو GPU 2024", ["GPU 2024 ", "و", "د"]),
        ("GPU אב ג 5", ["GPU 5 ", "ג", " ", "ב", "א"]),
        ("א 50% ב", ["ב", " 50% ", "א"]),
        ("א (בג)", ["(", "ג", "ב", ") ", "א"]),
        ("א (GPU)", ["(GPU) ", "א"]),
        ("א GPU (2024)", ["GPU (2024) ", "א"]),
    ],
)
def test_right_to_left_text_keeps_its_latin_words_and_numbers_in_order(in_reading_order, text, from_the_left):
    assert in_reading_order(text) == list("".join(from_the_left))
