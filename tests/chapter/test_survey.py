"""Which beats a change reaches, and how steps are caught up."""

from dataclasses import replace

import pytest

from gpuscenes.chapter.clips import survey
from gpuscenes.chapter.player import rehearsal
from gpuscenes.motion.base import Motion
from gpuscenes.spec import SceneError
from support.scenes import spec_of, texts
from support.stages import surveyed

STEPS = ["two_limits", "one_add", "axes", None]


def differences(first, second):
    return [a.fingerprint != b.fingerprint for a, b in zip(survey(first), survey(second), strict=True)]


def test_a_figure_reaches_the_beats_from_its_first_reading_on():
    edited = spec_of("roofline", STEPS, settings={"gpu.tensor_clock": "1 GHz"})
    assert differences(spec_of("roofline", STEPS), edited) == [False, False, True, True]
    assert [beat.what_if for beat in survey(edited)] == [False, False, True, True]


def test_a_figure_that_is_never_read_reaches_nothing():
    edited = spec_of("roofline", STEPS, settings={"gpu.pcie.bandwidth": "10 GB/s"})
    assert not any(differences(spec_of("roofline", STEPS), edited))
    assert not any(beat.what_if for beat in survey(edited))


def test_a_reworded_label_is_shown_and_reaches_only_later_beats():
    plain = spec_of("roofline", STEPS)
    reworded = replace(plain, labels={"moved": "bytes on the ${gpu.short_name}"})
    assert differences(plain, reworded) == [False, True, True, True]
    player = rehearsal(reworded)
    player.run_beat(1, player.stage.run_at_once)
    assert "bytes on the H100" in texts(player.stage)


def test_passed_over_steps_are_caught_up_but_asides_are_not():
    player = rehearsal(spec_of("roofline", ["ridge"], precision="fp32"))
    player.run_beat(0, player.stage.run_at_once)
    assert player.stage.performed[-4:] == ["axes", "memory_roof", "lane_roof", "ridge"]


def test_a_move_that_changes_nothing_counts_as_still():
    def step(stage):
        stage.play(stage.note("schematic"))
        stage.play(Motion(), seconds=9)

    assert [move.still for move in surveyed(step).moves] == [False, True]


def test_a_failing_step_is_reported_with_its_beat():
    with pytest.raises(SceneError, match="ZeroDivisionError") as caught:
        surveyed(lambda stage: 1 / 0)
    assert caught.value.beat == 0
