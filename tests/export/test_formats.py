"""Slides, notes and the YouTube folder, read back."""

import io

import numpy as np
import pytest
from PIL import Image
from pptx import Presentation
from pypdf import PdfReader

from gpulecture.export.slides import playback_warnings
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
    assert [(each.get("name"), len(each[0])) for each in sections[1:3]] == [
        ('"Bars" <script>', 3),
        ("A spot", 1),
    ]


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
        assert thumbnail.size == (1280, 720)
        title = np.asarray(thumbnail.convert("L"))[:200] > 200
    assert title.any() and not title[:, :40].any() and not title[:, -40:].any()


@pytest.mark.parametrize(("quality", "warns"), [("hd", False), ("4k", True)])
def test_slides_warn_of_a_video_beyond_the_level_that_windows_plays(quality, warns):
    assert bool(playback_warnings(QUALITIES[quality])) == warns
