"""A chapter that opens on the last one's picture."""

from dataclasses import replace

import numpy as np
import pytest

from gpulecture.jobs.cached import ClipJob
from gpulecture.storyboard.loading import load_script
from gpuscenes.chapter.clips import scene_class, survey
from gpuscenes.pacing import pace
from gpuscenes.spec import Take
from support.frames import SMALL, drawn
from support.scenes import spec_of

STORYBOARD = """
format: 1
title: Joined
chapters:
  - {id: a, title: A, scene: roofline, beats: [{say: One., show: memory_roof, focus: ruler}]}
  - id: b
    title: B
    join: true
    scene: roofline
    with: {precision: fp32}
    beats: [{say: Two., show: axes}, {say: Three., show: memory_roof}]
"""
UNDER_THE_HEADER = np.s_[SMALL.height // 6 :]


@pytest.fixture
def storyboard(tmp_path):
    (tmp_path / "talk.yaml").write_text(STORYBOARD)
    return tmp_path / "talk.yaml"


def frames(spec, beat, closes=False):
    take = Take(beat, pace(survey(spec)[beat].moves, 1, SMALL.fps, cue=0.2, closes=closes))
    return drawn(scene_class(spec, [take]), "stock").frames


def test_the_picture_carries_across_and_later_beats_are_as_if_alone(storyboard):
    first, second = (chapter.spec for chapter in load_script(storyboard).chapters)
    [alone] = (chapter.spec for chapter in load_script(storyboard, chapters=["b"]).chapters)
    last, opening = frames(first, 0, closes=True)[-1], frames(second, 0)
    assert np.ptp(last[UNDER_THE_HEADER]) > 100
    np.testing.assert_allclose(last[UNDER_THE_HEADER], opening[0][UNDER_THE_HEADER].astype(int), atol=1)
    assert all(np.ptp(frame[UNDER_THE_HEADER]) > 40 for frame in opening)
    np.testing.assert_allclose(opening[-1], frames(alone, 0)[-1].astype(int), atol=1)
    same = [a.fingerprint == b.fingerprint for a, b in zip(survey(second), survey(alone), strict=True)]
    assert same == [False, True]


def test_the_opening_beat_is_redrawn_when_the_earlier_picture_changes():
    def key(earlier):
        spec = replace(spec_of("roofline", ["axes"]), follows=earlier)
        [beat] = survey(spec)
        return ClipJob(spec, beat.fingerprint, Take(0, pace(beat.moves, 1, 10)), SMALL, "fast").key

    plain = spec_of("roofline", ["memory_roof"])
    assert key(plain) != key(replace(plain, labels={"bandwidth": "fast"}))
    assert key(plain) == key(replace(plain, labels={"verdict": "never drawn"}))


def test_a_picture_stays_while_the_joined_chapter_catches_up():
    spec = replace(spec_of("sm", ["zoom"]), follows=spec_of("die", ["pick"]))
    assert all(np.ptp(frame[UNDER_THE_HEADER]) > 40 for frame in frames(spec, 0))
