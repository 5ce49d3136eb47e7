import pytest
from hypothesis import given
from hypothesis import strategies as st

from gpuscenes.pacing import pace
from gpuscenes.spec import Move

MOVES = st.lists(st.builds(Move, st.floats(0.01, 8), st.booleans()), max_size=12)


@given(MOVES, st.floats(0, 30), st.sampled_from([15, 30, 60]), st.floats(0, 1), st.booleans())
def test_a_beat_holds_its_words_and_every_move(moves, seconds, fps, cue, closes):
    timing = pace(moves, seconds, fps, cue=cue * seconds, closes=closes)
    assert timing.frames - timing.fade_out >= max(1, seconds * fps)
    assert len(timing.moves) == len(moves)
    assert all(
        frames >= max(1, 0.7 * move.seconds * fps - 1)
        for move, frames in zip(moves, timing.moves, strict=True)
    )


def test_a_process_fills_its_beat_and_a_reveal_holds():
    filled = pace([Move(1), Move(2, fills=True)], 10, 30)
    assert (filled.moves, filled.frames) == ((30, 261), 300)
    assert pace([Move(1)], 0.2, 30).hold == 30


def test_a_step_starts_on_its_word():
    assert pace([Move(1)], 8, 30, cue=2.5).lead == pytest.approx(75)
