"""A beat's `spoken:` and `hold:`."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gpulecture.check.pacing_rules import long_stills
from gpulecture.diff.comparing import beat_aspects
from gpulecture.render.stamps import chapter_stamp
from gpulecture.render.timeline import estimate_chapter
from gpulecture.speech.narration import estimate
from gpulecture.speech.overruling import overruled
from gpulecture.speech.spoken import to_spoken
from gpulecture.storyboard.loading import load_script
from gpuscenes.spec import BeatSurvey, Move
from support.sounds import bursts, write_sound
from support.storyboards import errors_of, run_cli, write_storyboard

pytestmark = pytest.mark.usefixtures("tiny_scene")
SAY = "- say: It is O(N) on each card.\n"
SPOKEN = "  spoken: Listen now. It is of the order of N on each card.\n"


def timed(folder, beats, moves=()):
    script = load_script(write_storyboard(folder, beats))
    surveys = [BeatSurvey(moves=moves, fingerprint="", what_if=False)] * len(script.chapters[0].beats)
    return estimate_chapter(script, script.chapters[0], surveys, 30)


def test_captions_keep_the_written_words_at_the_times_of_the_spoken_ones(tmp_path):
    [beat] = timed(tmp_path, SAY + SPOKEN).beats
    voiced = estimate(to_spoken(SPOKEN.split(": ")[1], {}))
    starts = {word.text: word.start for word in voiced.words}
    assert [word.text for word in beat.narration.words] == SAY.split()[2:]
    assert (beat.narration.seconds, beat.narration.sentence_starts) == (
        voiced.seconds,
        voiced.sentence_starts,
    )
    for word in beat.narration.words:
        assert word.text == "O(N)" or word.start == pytest.approx(starts[word.text])


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    *[st.lists(st.sampled_from(["a", "warp.", "132", "—", "3 TB/s", "O(N)"]), max_size=8).map(" ".join)] * 2
)
def test_any_two_texts_give_words_in_order(say, spoken):
    narration = estimate(overruled(to_spoken(say, {}), to_spoken(spoken, {})))
    assert [word.text for word in narration.words] == say.split()
    times = [0, *(time for word in narration.words for time in (word.start, word.end)), narration.seconds]
    assert times == pytest.approx(sorted(times))


def test_spoken_is_a_template_that_the_script_shows(tmp_path):
    path = write_storyboard(tmp_path, "- say: Many.\n  spoken: All ${gpu.sms}.\n  hold: 500 ms")
    [beat] = json.loads(run_cli("script", path, "--json").stdout)["chapters"][0]["beats"]
    assert (beat["text"], beat["spoken"], beat["hold"]) == ("Many.", "All one hundred and thirty-two.", 0.5)
    assert "[spoken: All 132.]" in run_cli("script", path).stdout
    assert load_script(path, settings=["gpu.sms=100"]).chapters[0].beats[0].what_if


@pytest.mark.parametrize(
    ("line", "cause"),
    [("spoken: ...", "no words"), ("hold: 5 min", "between 0 and 60 s"), ("hold: 4 GB", "60 s")],
)
def test_mistakes_are_located(tmp_path, line, cause):
    [(number, message)] = errors_of(write_storyboard(tmp_path, f"{SAY}  {line}"))
    assert number == 8 and cause in message


@pytest.mark.parametrize(("line", "aspect"), [(SPOKEN, "spoken"), ("  hold: 2 s", "hold")])
def test_each_is_a_change_for_diff_and_export(tmp_path, line, aspect):
    before, after = (load_script(write_storyboard(tmp_path, beats)) for beats in (SAY, SAY + line))
    assert beat_aspects(before, *before.chapters[0].beats, after, *after.chapters[0].beats) == (aspect,)
    assert chapter_stamp(before.chapters[0]) != chapter_stamp(after.chapters[0])


@pytest.mark.parametrize(
    ("recorded", "stale"), [(SPOKEN.split(": ")[1], False), (SAY.split(": ")[1], False), ("It is.", True)]
)
def test_a_recording_may_hold_either_wording(tmp_path, recorded, stale):
    write_sound(tmp_path / "take.wav", bursts([(0, 2)], 2))
    [beat] = timed(tmp_path, f"{SAY}{SPOKEN}  recording: take.wav\n  recorded: {recorded}").beats
    assert beat.beat.recording.stale == stale
    assert (beat.narration.words[0].start == 0) == recorded.startswith("It is O")
    assert beat.narration.words[-1].end == pytest.approx(2)


def test_a_hold_adds_its_time_after_the_moves_and_is_no_still_picture(tmp_path):
    plain, held = (timed(tmp_path, SAY + line, (Move(1.0, fills=True),)) for line in ("", "  hold: 20 s"))
    assert held.frames == plain.frames + 600
    assert held.beats[0].take.timing.moves == plain.beats[0].take.timing.moves
    assert not list(long_stills(held, 30))
    assert list(long_stills(timed(tmp_path, f"- say: {'Wait for it. ' * 12}\n  hold: 2 s"), 30))
