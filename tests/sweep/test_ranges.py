"""Parameters inside their documented ranges keep the frame rules: `pytest -m sweep`."""

import json
import math
import random
from dataclasses import replace

import pytest

from gpulecture.problems import InputError
from gpulecture.storyboard.loading import load_script
from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpuscenes.chapter.clips import survey
from gpuscenes.chapter.registry import kind_packages, scene_kind
from gpuscenes.values import ChapterValues
from support.storyboards import write_storyboard

pytestmark = [pytest.mark.sweep, pytest.mark.filterwarnings("ignore:Default value")]


def within(field, share):
    """The value this share of the way through a field's range, or None if it has no range."""
    if "enum" in field:
        return field["enum"][round(share * (len(field["enum"]) - 1))]
    if "between" in field:
        low, high = map(Figure.parse, field["between"])
        inside = low * float(high / low) ** share if low.value > 0 else low + (high - low) * share
        return field["between"][int(share)] if share in (0, 1) else printed(inside, digits=6)
    if "minimum" not in field or "maximum" not in field:
        return None
    low, high, step = field["minimum"], field["maximum"], field.get("multipleOf", 1)
    value = low * (high / low) ** share if low > 0 else low + (high - low) * share
    if field["type"] == "integer":
        value = max(step * round(value / step), step * math.ceil(low / step))
    return min(high, value)


def accepted(folder, kind, wanted):
    """The spec with as many of these values as go together."""
    given, spec = {}, None
    for more in (wanted, {}, *({name: value} for name, value in wanted.items())):
        path = write_storyboard(folder, scene=kind, chapter=f"with: {json.dumps(given | more)}")
        try:
            spec = load_script(path).chapters[0].spec
        except InputError as refusal:
            assert more, refusal
            continue
        given |= more
        if more is wanted:
            break
    return given, spec


@pytest.mark.parametrize("where", ["minimum", "maximum", "seeded"])
@pytest.mark.parametrize("kind", kind_packages())
def test_every_step_keeps_the_frame_rules(tmp_path, kind, where):
    chance = random.Random(kind)
    fields = scene_kind(kind).parameters.model_json_schema().get("properties", {})
    shares = {name: {"minimum": 0, "maximum": 1, "seeded": chance.random()}[where] for name in fields}
    wanted = {name: value for name in fields if (value := within(fields[name], shares[name])) is not None}
    if not wanted and where != "minimum":
        pytest.skip("it has no ranges, so the minimum stands for all")
    given, spec = accepted(tmp_path, kind, wanted)
    values = ChapterValues(scene_kind(kind), spec, None)
    steps = tuple(step.name for step in values.kind.steps if values.exists(step))
    beats = survey(replace(spec, steps=steps))
    found = [
        f"{step}: {each.message}" for step, beat in zip(steps, beats, strict=True) for each in beat.findings
    ]
    assert not found, "\n".join([str(given), *found])
