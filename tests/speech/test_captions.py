import html
import io
import re
from itertools import pairwise

import av
import pytest
import srt
import webvtt
from hypothesis import given, settings
from hypothesis import strategies as st

from gpulecture.speech.captions import Cue, make_cues, to_srt, to_vtt
from gpulecture.speech.narration import estimate
from gpulecture.speech.spoken import to_spoken

PHRASES = ["3.35 TB/s", "1.2 billion", "32 B,", "the", "a", "warp", "Go.", "scheduler,", "and", "—", "16,896",
           "<b>", "&", "-->", "why?", "x" * 41, "y" * 100]  # fmt: skip
texts = st.lists(st.sampled_from(PHRASES), max_size=30).map(" ".join)


def cues_for(*beats, pace=1.0, gap=0.45):
    placed, now = [], 0.0
    for text in beats:
        narration = estimate(to_spoken(text, {}), pace)
        placed.append((now, narration))
        now += max(narration.seconds + gap, 1.0)
    return make_cues(placed, now), now


@settings(max_examples=150, deadline=None)
@given(st.lists(texts, min_size=1, max_size=4), st.floats(0.7, 1.4), st.floats(0, 9))
def test_cues_keep_every_rule(beats, pace, gap):
    cues, total = cues_for(*beats, pace=pace, gap=gap)
    lines = [line for cue in cues for line in cue.lines]
    assert "".join(lines).replace(" ", "") == "".join(beats).replace(" ", "")
    assert all(1 <= len(cue.lines) <= 2 and 5 / 6 <= cue.end - cue.start <= 7 + 1e-9 for cue in cues)
    assert all(0 < len(line) <= 42 for line in lines)
    assert not any(line.startswith(("TB/s", "billion", "B,")) for line in lines)
    times = [0, *(time for cue in cues for time in (cue.start, cue.end)), total]
    assert times == sorted(times)

    parsed = list(srt.parse(to_srt(cues)))
    assert [item.content.replace("\u2060", "") for item in parsed] == ["\n".join(cue.lines) for cue in cues]
    assert [(item.start.total_seconds(), item.end.total_seconds()) for item in parsed] == [
        (cue.start, cue.end) for cue in cues
    ]
    captions = webvtt.from_string(to_vtt(cues)).captions
    assert [html.unescape(item.text) for item in captions] == ["\n".join(cue.lines) for cue in cues]


def test_breaks_fall_at_clauses():
    cues, _ = cues_for(
        "The warp runs both paths in turn, and masks off the lanes that sit out. "
        "When the threads all agree, the branch costs nothing at all."
    )
    assert [cue.lines for cue in cues] == [
        ("The warp runs both paths in turn,", "and masks off the lanes that sit out."),
        ("When the threads all agree,", "the branch costs nothing at all."),
    ]


def test_cues_start_with_their_first_word_and_keep_the_written_form(spoken_beats):
    narration = spoken_beats[2][1]
    cues = make_cues([(100, narration)], 200)
    assert [" ".join(cue.lines) for cue in cues] == [
        "SRAM holds its bit with six transistors.",
        "CUDA calls it shared memory.",
    ]
    starts = [100 + word.start for word in narration.words if word.text in ("SRAM", "CUDA")]
    assert [cue.start for cue in cues] == pytest.approx(starts, abs=0.001)


def test_a_video_too_short_for_its_cues_still_has_them_in_order():
    word = estimate(to_spoken(f"{'x' * 41} {'y' * 41}", {}), pace=20)
    cues = make_cues([(0, word), (0.3, word)], 0.6)
    assert len(cues) == 2
    assert all(cue.start < cue.end for cue in cues)
    assert all(a.end <= b.start for a, b in pairwise(cues))
    assert cues[-1].end <= 0.6


def test_markup_stays_text():
    cue = Cue(3661.5, 3663.25, ("<i> & a --> b", "i < n"))
    assert to_vtt([cue]) == "WEBVTT\n\n01:01:01.500 --> 01:01:03.250\n&lt;i&gt; &amp; a --&gt; b\ni &lt; n\n"
    text = to_srt([cue])
    assert text.count("-->") == 1
    assert "<i>" not in text
    assert "i < n" in text


@pytest.mark.parametrize(
    "texts",
    [
        ["Stop."] * 20,
        ["Go.", "A sentence that fills most of one line, and most of the other line as well.", "No."] * 4,
    ],
)
def test_brief_beats_share_a_caption_and_none_starts_late(texts):
    placed, now = [], 0.0
    for text in texts:
        placed.append((now, estimate(to_spoken(text, {}))))
        now += placed[-1][1].seconds + 0.25
    starts = [start + word.start for start, narration in placed for word in narration.words]
    for cue in make_cues(placed, now + 1):
        assert cue.start == pytest.approx(starts[0], abs=0.001)
        assert cue.end - cue.start >= 5 / 6
        del starts[: len(" ".join(cue.lines).split())]
    assert not starts


def test_an_abbreviation_ends_no_caption():
    cues, _ = cues_for(
        "The idea is credited in the book to Dr. Lee of the U.S. Navy, who drew it in Fig. 3 of her paper."
    )
    assert not [line for cue in cues for line in cue.lines if line.endswith(("Dr.", "U.S.", "Fig."))]


@pytest.mark.parametrize("text", ["i <5 or j> 2", "a < b > c", "the set {0, 1} is small", r"C:\New\home"])
def test_ffmpeg_leaves_nothing_for_libass_to_take_as_markup(text):
    with av.open(io.BytesIO(to_srt([Cue(0, 1, (text,))]).encode()), format="srt") as file:
        [subtitle] = next(file.demux()).decode()
    shown = subtitle.ass.decode().split(",", 8)[-1]
    assert not re.search(r"\{.*\}|\\[Nnh]", shown)
    assert shown.translate(str.maketrans("｛｝", "{}", "\u2060")) == text
