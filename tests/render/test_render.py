"""What a render writes, read back by a decoder."""

import shutil
from fractions import Fraction

import av
import numpy as np
import pytest
import srt
import webvtt

from support.videos import frame_at, frame_hashes, sound, top_level_boxes

ONE_BEAT = """
title: Short
pause: 0 s
chapters:
  - {id: spots, title: A spot, scene: spot, beats: [{say: A., show: spot}]}
"""


def videos(project):
    manifest = project.manifest
    chapters = [(project.out / chapter["file"], chapter["frames"]) for chapter in manifest["chapters"]]
    return [(project.out / "lecture.mp4", manifest["frames"]), *chapters]


def assert_constant_rate(path, frames, fps):
    with av.open(f"file:{path}") as container:
        stream = container.streams.video[0]
        times = [frame.pts * frame.time_base for frame in container.decode(stream)]
        assert times == [Fraction(index, fps) for index in range(frames)]
        assert stream.average_rate == fps
        assert stream.duration * stream.time_base == Fraction(frames, fps)
    samples, rate = sound(path)
    assert abs(len(samples) / rate - frames / fps) < max(1 / fps, 1024 / rate)  # AAC decodes whole packets.
    with av.open(f"file:{path}") as container:
        audio = container.streams.audio[0]
        assert audio.duration * audio.time_base == Fraction(frames, fps)


def test_files_and_json(rendered):
    assert sorted(rendered.outputs()) == [
        "chapters.txt",
        "chapters/01-bars.mp4",
        "chapters/02-spots.mp4",
        "lecture.mp4",
        "lecture.srt",
        "lecture.vtt",
        "manifest.json",
    ]
    assert (rendered.first.json["drawn"], rendered.first.json["reused"]) == (["bars", "spots"], [])
    assert "Drawing 4 beats" in rendered.first.stderr
    assert "YouTube needs at least 3 chapters" in rendered.first.stderr


def test_manifest_tiles_the_video(rendered):
    manifest = rendered.manifest
    head = [manifest[key] for key in ("format", "title", "gpu", "quality", "voice", "fps")]
    assert head == [1, "Bars & spots", "H100 SXM", "draft", "none", 15]
    frame = 0
    for chapter in manifest["chapters"]:
        assert chapter["start_frame"] == frame
        for beat in chapter["beats"]:
            assert beat["start_frame"] == frame
            frame += beat["frames"]
        assert chapter["start_frame"] + chapter["frames"] == frame
    assert frame == manifest["frames"]
    last = manifest["chapters"][0]["beats"][-1]
    assert (last["text"], last["step"]) == ("Memory gives 3.35 TB/s.", "stretch")


def test_every_video_is_ordinary_and_as_long_as_the_manifest_says(rendered):
    for path, frames in videos(rendered):
        assert_constant_rate(path, frames, 15)
        boxes = top_level_boxes(path)
        assert boxes.index("moov") < boxes.index("mdat")
        with av.open(f"file:{path}") as container:
            codec = container.streams.video[0].codec_context
            assert (codec.name, codec.pix_fmt, codec.width, codec.height) == ("h264", "yuv420p", 854, 480)
            assert (codec.colorspace, codec.color_primaries, codec.color_trc) == (1, 1, 1)  # BT.709


def test_the_lecture_is_its_chapters_and_they_are_their_clips(rendered):
    whole, *chapters = (frame_hashes(path) for path, _ in videos(rendered))
    assert whole == [frame for chapter in chapters for frame in chapter]
    beats = [beat for chapter in rendered.manifest["chapters"] for beat in chapter["beats"]]
    pieces = [whole[beat["start_frame"] :][: beat["frames"]] for beat in beats]
    assert sorted(pieces) == sorted(map(frame_hashes, rendered.entries("clips")))


def test_chapter_marks_keep_the_creators_text(rendered):
    with av.open(f"file:{rendered.out / 'lecture.mp4'}") as container:
        assert container.metadata["title"] == "Bars & spots"
        marks = [(m["metadata"]["title"], m["start"] * m["time_base"]) for m in container.chapters()]
    second = Fraction(rendered.manifest["chapters"][1]["start_frame"], 15)
    assert marks == [(r"A=b; #1 \ <i>µ</i>", 0), ("A spot", second)]
    listing = (rendered.out / "chapters.txt").read_text("utf-8")
    assert listing == f"00:00 A=b; #1 \\ <i>µ</i>\n00:{int(second):02} A spot\n"


def test_captions_start_with_their_beats(rendered):
    cues = list(srt.parse((rendered.out / "lecture.srt").read_text("utf-8")))
    beats = [beat for chapter in rendered.manifest["chapters"] for beat in chapter["beats"]]
    assert [cue.content for cue in cues] == [beat["text"] for beat in beats]
    assert [cue.text for cue in webvtt.read(rendered.out / "lecture.vtt")] == [cue.content for cue in cues]
    delays = [cue.start.total_seconds() - b["start_frame"] / 15 for cue, b in zip(cues, beats, strict=True)]
    assert delays == pytest.approx([0.4, 0, 0, 0.4], abs=0.002)


def test_the_voice_is_heard_where_the_captions_say(project):
    shutil.rmtree(project.out)
    voice = "en_US-ljspeech-medium"
    project.render("--voice", voice)
    assert project.manifest["voice"] == voice
    for path, frames in videos(project):
        assert_constant_rate(path, frames, 15)
        assert np.abs(sound(path)[0]).max() > 0.1
    samples, rate = sound(project.out / "lecture.mp4")
    loud = np.flatnonzero(np.abs(samples) > 0.02) / rate
    for cue in srt.parse((project.out / "lecture.srt").read_text("utf-8")):
        start = cue.start.total_seconds()
        assert loud[loud > start - 0.3][0] == pytest.approx(start, abs=0.15)

    before = project.outputs()
    spoken = project.entries("speech")[0]
    spoken.write_bytes(spoken.read_bytes()[:-2] + b"\x55\x55")
    again = project.render("--voice", voice)
    assert "Speaking 1 sentence\n" in again.stderr
    assert (again.json["drawn"], project.outputs()) == ([], before)


@pytest.mark.parametrize(
    ("flags", "shape"),
    [
        (("--quality", "hd"), (1920, 1080, 30)),
        (("--quality", "4k"), (3840, 2160, 60)),
    ],
)
def test_other_qualities(project, flags, shape):
    project.write(ONE_BEAT).render(*flags)
    manifest = project.manifest
    width, height, fps = shape
    assert (manifest["width"], manifest["height"], manifest["fps"]) == shape
    assert_constant_rate(project.out / "lecture.mp4", manifest["frames"], fps)
    picture = frame_at(project.out / "lecture.mp4", fps * 2 // 3)
    assert picture.shape == (height, width, 3)
    assert picture[height // 2, width // 2].tolist() == pytest.approx([0x5A, 0xD1, 0x8A], abs=4)


def test_stock_clips_join_too(project, rendered):
    assert project.render("--renderer", "stock").json["drawn"] == ["bars", "spots"]
    assert project.manifest == rendered.manifest
    assert_constant_rate(project.out / "lecture.mp4", project.manifest["frames"], 15)
    index = project.manifest["chapters"][1]["start_frame"] - 10
    stock, fast = (frame_at(each.out / "lecture.mp4", index).astype(int) for each in (project, rendered))
    assert np.abs(stock - fast).mean() < 1.5
