"""Steps written in a test, played on a real stage."""

import sys
from dataclasses import replace
from types import ModuleType

import pytest

from gpuscenes.chapter.clips import survey as surveys
from gpuscenes.chapter.player import rehearsal
from gpuscenes.chapter.registry import kind_packages
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step
from gpuscenes.parts.label import Label
from gpuscenes.parts.paint import origin_of
from gpuscenes.stage import Stage
from support.scenes import spec_of

WHITE = "#FFFFFF"


def trial(monkeypatch, shown=None, declared=None, members=None, cues=(), **steps):
    """The spec of a kind whose steps are these functions of the stage. By default each has a beat."""
    module = ModuleType("trial")
    declared = declared or tuple(Step(name, ".") for name in steps)
    module.KIND = SceneKind(".", Parameters, SceneData, declared, {"schematic": "schematic"})
    module.Drawing = type("Drawing", (Stage,), (members or {}) | steps)
    monkeypatch.setitem(kind_packages(), "trial", "trial")
    for part in ("data", "drawing"):
        monkeypatch.setitem(sys.modules, f"trial.{part}", module)
    return replace(spec_of("trial", shown or steps), focus=cues)


def surveyed(step, title="A title"):
    """The survey of one beat that runs `step(stage)`."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        return surveys(replace(trial(monkeypatch, step=step), title=title))[0]


def played(spec, beats=None):
    player = rehearsal(spec)
    for beat in range(beats or len(spec.steps)):
        player.run_beat(beat, player.stage.run_at_once)
    return player.stage


def seen(stage, leaf):
    """A leaf as the viewer sees it."""
    return next(each for each in stage._director.seen() if origin_of(each) is leaf)


def seen_texts(stage):
    return {leaf.text for leaf in stage._director.seen() if isinstance(leaf, Label)} - {stage.title.text}
