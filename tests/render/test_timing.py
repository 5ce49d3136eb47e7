"""The timeline, the pacing rules and the chapter list, on plain values."""

from types import SimpleNamespace

import pytest

from gpulecture.check.pacing_rules import few_steps, long_stills
from gpulecture.problems import Place
from gpulecture.render.timeline import LEAD_IN, time_chapter
from gpulecture.render.youtube import chapter_list
from gpulecture.speech.narration import Narration, Word
from gpulecture.storyboard.script import Beat, Chapter
from gpuscenes.spec import BeatSurvey, Move

FPS = 30


def timed(*beats, cue=None, what_if=(False, False)):
    """Each beat is its seconds of speech, then its moves. Its second word comes after 2 s."""
    written = tuple(
        Beat("one two", "step" if moves else None, cue, what_if[0], Place("talk.yaml", line))
        for line, (_, *moves) in enumerate(beats, 1)
    )
    surveys = [BeatSurvey(tuple(moves), "", what_if[1]) for _, *moves in beats]
    narrations = [Narration(seconds, (Word("one", 0, 2), Word("two", 2, seconds))) for seconds, *_ in beats]
    return time_chapter(
        Chapter(1, "id", "Title", None, written, Place("talk.yaml")), surveys, narrations, 0, FPS
    )


def test_a_step_starts_on_its_word_after_a_lead_in_too():
    first, second = timed((5, Move(1)), (5, Move(1)), cue=1).beats
    assert (first.speech_start, second.speech_start) == (LEAD_IN, 0)
    assert (first.take.timing.lead, second.take.timing.lead) == (72, 60)


def test_only_the_last_beat_fades_out_and_all_hold_their_words():
    beats = timed((3.01,), (4, Move(1)), (5,)).beats
    assert [beat.take.timing.fade_out > 0 for beat in beats] == [False, False, True]
    assert all(beat.frames / FPS >= beat.speech_start + beat.narration.seconds for beat in beats)


@pytest.mark.parametrize("what_if", [(False, False), (True, False), (False, True)])
def test_words_or_picture_make_a_what_if(what_if):
    assert timed((3,), what_if=what_if).beats[0].take.what_if == any(what_if)


@pytest.mark.parametrize(
    ("beats", "lines"),
    [
        ([(3, Move(1, fills=True)), (7.6,), (3, Move(1))], []),
        ([(3, Move(1, fills=True)), (4,), (3.9,), (3, Move(1))], [1]),
        ([(20, Move(1, fills=True))], []),
        ([(3, Move(1)), (20, Move(1), Move(1, fills=True, still=True), Move(1))], [2]),
        ([(12, Move(1)), (12, Move(1))], [1, 2]),
    ],
)
def test_a_picture_that_is_still_for_over_8_s(beats, lines):
    assert [problem.place.line for problem in long_stills(timed(*beats), FPS)] == lines


@pytest.mark.parametrize(("shown", "bare", "warnings"), [(4, 1, 0), (3, 1, 1), (8, 2, 0), (7, 2, 1)])
def test_four_beats_in_five_show_a_step(shown, bare, warnings):
    chapter = timed(*[(3, Move(1))] * shown, *[(3,)] * bare).chapter
    assert len(list(few_steps(chapter))) == warnings


@pytest.mark.parametrize(
    ("starts", "lines", "warning"),
    [
        ([0, 10, 3725, 3735], ["00:00 A", "00:10 B", "1:02:05 C"], None),
        ([0, 4, 20, 40, 60, 65], ["00:00 A / B", "00:20 C", "00:40 D / E"], "share a line"),
        ([0, 20, 25, 50], ["00:00 A", "00:20 B", "00:25 C"], "will ignore"),
        ([0, 20, 50], ["00:00 A", "00:20 B"], "will ignore"),
    ],
)
def test_youtubes_rules(starts, lines, warning):
    *starts, end = starts
    chapters = [SimpleNamespace(title=chr(65 + n), start_frame=start * FPS) for n, start in enumerate(starts)]
    text, said = chapter_list(SimpleNamespace(fps=FPS, frames=end * FPS, chapters=chapters))
    assert text.splitlines() == lines
    assert said is None if warning is None else warning in said
