"""A step written in a test, played on a real stage."""

from dataclasses import replace
from unittest.mock import patch

from gpuscenes.chapter.clips import survey
from gpuscenes.kinds.performance.roofline.drawing import Drawing
from support.scenes import spec_of


def surveyed(step, title="A title"):
    """The survey of one beat that runs `step(stage)`."""
    with patch.object(Drawing, "two_limits", step):
        return survey(replace(spec_of("roofline", ["two_limits"]), title=title))[0]
