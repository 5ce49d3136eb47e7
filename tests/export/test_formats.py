"""Slides, notes and the YouTube folder, read back."""

import io
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from PIL import Image
from pptx import Presentation
from pypdf import PdfReader

from gpulecture.export.notes_fonts import choose_fonts
from gpulecture.export.slides import playback_warnings
from gpuscenes.fonts import font_path
from gpuscenes.quality import QUALITIES
from support.videos import frame_at, frame_hashes


def test_the_manifest_explains_each_figure(exported):
    _, second, third = exported.manifest["chapters"][0]["beats"]
    [count], [rate] = second["figures"], third["figures"]
    assert second["text"][count["start"] : count["end"]] == "132"
    assert (count["origin"], count["givens"][0]["firmness"]) == ("Specified.", "primary")
    assert [step["in_values"] for step in rate["arithmetic"]] == ["670.5 GB/s × 5", "1,024 × 5.238 Gbit/s"]


def test_each_slide_has_its_beats_frames_poster_and_words(exported, tmp_path):
    manifest, video = exported.manifest, exported.out / "lecture.mp4"
    deck = Presentation(exported.out / "slides.pptx")
    title, *slides, reading = deck.slides
    part = slides.pop(3)
    assert [shape.text for shape in part.placeholders] == [manifest["chapters"][1]["part"], "A spot"]
    assert title.shapes.title.text == manifest["title"]
    assert reading.placeholders[1].text.splitlines()[:2] == ["<i>One</i> $x$ @ref", "A & B"]
    beats = [(chapter, beat) for chapter in manifest["chapters"] for beat in chapter["beats"]]
    frames = frame_hashes(video)
    for slide, (chapter, beat) in zip(slides, beats, strict=True):
        assert (slide.shapes.title.text, slide.notes_slide.notes_text_frame.text) == (
            chapter["title"],
            beat["text"],
        )
        clip = next(link.target_part for link in slide.part.rels.values() if link.reltype.endswith("/video"))
        (tmp_path / "clip.mp4").write_bytes(clip.blob)
        assert frame_hashes(tmp_path / "clip.mp4") == frames[beat["start_frame"] :][: beat["frames"]]
        movie = slide.shapes[1]
        assert set(slide.element.xpath(".//p:spTgt/@spid")) == {str(movie.shape_id)}
        poster = np.asarray(Image.open(io.BytesIO(movie.poster_frame.blob)), dtype=int)
        assert np.abs(poster - frame_at(video, beat["settled_frame"])).mean() < 1.5
    # The last poster is from before the fade: the spot is there, in the lanes' colour.
    assert np.abs(poster[240, 427] - (0x5A, 0xD1, 0x8A)).max() < 6
    sections = deck.element.xpath(".//*[local-name()='section']")
    assert [(each.get("name"), len(each[0])) for each in sections[1:4]] == [
        ('"Bars" <script>', 3),
        (part.shapes.title.text, 1),
        ("A spot", 1),
    ]


def test_the_deck_lists_its_notes_master_and_is_dated(exported):
    """Keynote is reported to need the list, in the place that the schema gives it. Keynote is not run."""
    deck = Presentation(exported.out / "slides.pptx")
    assert [each.tag.partition("}")[2] for each in deck.element[:3]] == [
        "sldMasterIdLst",
        "notesMasterIdLst",
        "sldIdLst",
    ]
    (link,) = deck.element.xpath("p:notesMasterIdLst/p:notesMasterId/@r:id")
    assert deck.part.related_part(link) is deck.notes_master.part
    for date in (deck.core_properties.created, deck.core_properties.modified):
        assert abs(date.replace(tzinfo=UTC) - datetime.now(UTC)) < timedelta(hours=1)


def test_the_notes_hold_the_words_pictures_figures_and_sources(exported):
    pdf = PdfReader(exported.out / "notes.pdf")
    text = "".join("".join(page.extract_text() for page in pdf.pages).split())
    manifest = exported.manifest
    assert (pdf.metadata.title, pdf.metadata.author) == (manifest["title"], "Ada <ada@example.org>")
    wanted = [
        manifest["title"],
        manifest["chapters"][0]["beats"][0]["text"],
        "670.5 GB/s × 5 = 3.352 TB/s",
        "NVIDIA H100 Tensor Core GPU Architecture",
        "<i>One</i> $x$ @ref",
    ]
    assert [each for each in wanted if "".join(each.split()) not in text] == []
    assert sum(len(page.images) for page in pdf.pages[1:]) == 2
    assert "Inter" in str([font.get_object() for font in pdf.pages[1]["/Resources"]["/Font"].values()])


def test_the_notes_put_chapters_under_their_parts(exported):
    first, part, (second,), *_ = PdfReader(exported.out / "notes.pdf").outline
    assert "Bars" in first.title and "Spots" in part.title and "A spot" in second.title


def test_each_character_of_the_notes_is_drawn_or_named(exported):
    """Which are drawn depends on the machine's fonts. The last is so rare that it is taken to have none."""
    (warning,) = [each["message"] for each in exported.first.json["problems"] if "font" in each["message"]]
    assert "U+3134A" in warning and "U+1D6D1" not in warning and "U+00E9" not in warning


def test_a_themes_font_draws_what_the_packaged_ones_lack(tmp_path):
    font = TTFont(font_path("mono"))
    for table in font["cmap"].tables:
        table.cmap[0xF8F0] = "A"
    assert choose_fonts("é 𝛑\ufe0f \uf8f0", tmp_path)[1] == ["\uf8f0"]
    font.save(tmp_path / "regular.ttf")
    assert choose_fonts("é 𝛑\ufe0f \uf8f0", tmp_path)[1] == []


def test_the_youtube_folder(exported):
    folder = exported.out / "youtube"
    second = exported.manifest["chapters"][1]["start_frame"] // 15
    assert (folder / "description.txt").read_text("utf-8").splitlines()[1:] == [
        "Ada ‹ada@example.org›",
        "",
        "Chapters",
        '00:00 "Bars" ‹script›',
        f"00:{second} A spot",
        "",
        "Further reading",
        "‹i›One‹/i› $x$ @ref · A & B · https://example.org/?a=1&b=2",
    ]
    assert any("at least 3 chapters" in each["message"] for each in exported.first.json["problems"])
    assert (folder / "captions.srt").read_bytes() == (exported.out / "lecture.srt").read_bytes()
    with Image.open(folder / "thumbnail.jpg") as thumbnail:
        assert thumbnail.size == (3840, 2160)
        title = np.asarray(thumbnail.convert("L"))[:600] > 200
    assert title.any() and not title[:, :120].any() and not title[:, -120:].any()


@pytest.mark.parametrize(("quality", "warns"), [("hd", False), ("4k", True)])
def test_slides_warn_of_a_video_beyond_the_level_that_windows_plays(quality, warns):
    assert bool(playback_warnings(QUALITIES[quality])) == warns
