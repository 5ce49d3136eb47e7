"""What holds for every scene kind."""

import numpy as np
import pytest
from manim import Scene

from gpumodel.expressions import evaluate
from gpuscenes.chapter.player import drawing_class, rehearsal
from gpuscenes.chapter.plugins import RESERVED_STEP_NAMES
from gpuscenes.chapter.registry import kind_packages, scene_kind
from gpuscenes.engine.raster import Raster
from support.hardware import model
from support.scenes import spec_of

pytestmark = pytest.mark.parametrize("kind", kind_packages())


def existing_steps(name, *, asides=True):
    kind = scene_kind(name)
    scope = model().scope | {"scene": kind.data(model(), kind.parameters())}
    steps = [step for step in kind.steps if not step.only_when or evaluate(step.only_when, scope)]
    return [step.name for step in steps if asides or not step.aside]


def picture(stage):
    drawn = stage._director.seen()
    numbers = [
        np.concatenate([leaf.points.ravel(), leaf.fill_rgbas[0], leaf.stroke_rgbas[0], [leaf.stroke_width]])
        for leaf in drawn
    ]
    return np.concatenate(numbers), [leaf.content() for leaf in drawn if isinstance(leaf, Raster)]


def test_it_is_described_and_each_step_is_drawn(kind):
    declared = scene_kind(kind)
    assert declared.description
    assert all(
        field.description and not field.is_required() for field in declared.parameters.model_fields.values()
    )
    for step in declared.steps:
        assert step.description
        assert callable(getattr(drawing_class(kind), step.name))
        assert step.name not in RESERVED_STEP_NAMES and not hasattr(Scene, step.name)
        assert set(step.needed) <= {earlier.name for earlier in declared.steps[: declared.steps.index(step)]}


def test_a_step_ends_alike_however_long_it_lasts(kind):
    spec = spec_of(kind, existing_steps(kind))
    skipped, played = rehearsal(spec), rehearsal(spec)

    def slowly(motion, move):
        motion.begin(played.stage, move.seconds * 2.3)
        for progress in (0, 0.13, 0.4, 0.58, 0.93, 1):
            motion.update(progress)
        motion.end(played.stage)

    named = set()
    for beat, step in enumerate(spec.steps):
        skipped.run_beat(beat, skipped.stage.run_at_once)
        played.run_beat(beat, slowly)
        (first, first_cells), (second, second_cells) = picture(skipped.stage), picture(played.stage)
        assert first.shape == second.shape and first_cells == second_cells, step
        assert np.abs(first - second).max() < 1e-5, step
        named.update(filter(played.stage._named, scene_kind(kind).things))
    assert named >= scene_kind(kind).things.keys() - {
        step.name for step in scene_kind(kind).steps if step.only_when
    }


def test_asides_can_be_left_out_and_steps_shown_again(kind):
    steps = existing_steps(kind, asides=False)
    player = rehearsal(spec_of(kind, [steps[-1], steps[-1]]))
    pictures = []
    for beat in range(2):
        player.run_beat(beat, player.stage.run_at_once)
        pictures.append(picture(player.stage)[0])
    chosen = {step.name for step in scene_kind(kind).steps if step.takes}
    assert player.stage.performed == [*(step for step in steps[:-1] if step not in chosen), steps[-1]] * 2
    np.testing.assert_allclose(*pictures, atol=1e-5)
