"""Follows a stage from look to look, and re-examines only the labels near something that changed."""

from collections.abc import Sequence

import numpy as np
from manim import VMobject
from numpy.typing import NDArray

from gpuscenes.chapter.frame_check.outline import Outline, appearance
from gpuscenes.chapter.frame_check.rules import CLEARANCE, faults
from gpuscenes.geometry import Array
from gpuscenes.parts.label import Label
from gpuscenes.spec import Finding
from gpuscenes.theme import rgb


def _near(label: Outline, bounds: Array) -> NDArray[np.bool_]:
    left, top, right, bottom = label.bounds
    return np.asarray(
        (bounds[:, 0] < right + CLEARANCE)
        & (bounds[:, 2] > left - CLEARANCE)
        & (bounds[:, 1] < bottom + CLEARANCE)
        & (bounds[:, 3] > top - CLEARANCE)
    )


def _bounds(outlines: Sequence[Outline]) -> Array:
    return np.array([outline.bounds for outline in outlines]).reshape(-1, 4)


class Inspector:
    """A fault is reported once for each label and rule, in the beat where it first shows."""

    def __init__(self, background: str) -> None:
        self._background = np.array(rgb(background))
        self._outlines: dict[VMobject, Outline] = {}
        self._unsettled: set[VMobject] = set()
        self._reported: set[tuple[VMobject, str]] = set()
        self._findings: list[Finding] = []

    def look(self, drawn: Sequence[VMobject], *, settled: bool) -> bool:
        """Examine what is drawn, given from the bottom up. Returns whether the picture has changed."""
        changed = self._follow(drawn)
        outlines = list(self._outlines.values())
        disturbed, bounds = _bounds(changed), _bounds(outlines)
        for index, outline in enumerate(outlines):
            if not isinstance(outline.leaf, Label):
                continue
            if (changed and _near(outline, disturbed).any()) or (settled and outline.leaf in self._unsettled):
                near = np.flatnonzero(_near(outline, bounds))
                below, above = (
                    [outlines[i] for i in near if i < index],
                    [outlines[i] for i in near if i > index],
                )
                for rule, message in faults(outline, below, above, self._background, settled=settled):
                    self._report(outline.leaf, rule, message, settled)
                self._unsettled.add(outline.leaf)
        if settled:
            self._unsettled.clear()
        return bool(changed)

    def new_findings(self) -> tuple[Finding, ...]:
        findings, self._findings = self._findings, []
        return tuple(findings)

    def _follow(self, drawn: Sequence[VMobject]) -> list[Outline]:
        """Update the outlines, and return the old and new ones of whatever changed."""
        previous, self._outlines = self._outlines, {}
        changed = []
        for leaf in drawn:
            state, outline = appearance(leaf), previous.get(leaf)
            if outline is None or outline.state != state:
                outline = Outline(leaf, state)
                changed.append(outline)
            else:
                del previous[leaf]
            self._outlines[leaf] = outline
        return [*changed, *previous.values()]

    def _report(self, label: Label, rule: str, message: str, settled: bool) -> None:
        if (label, rule) not in self._reported:
            self._reported.add((label, rule))
            when = "" if settled else ", during or after a move"
            self._findings.append(Finding(rule, f"the text “{label.text}” {message}{when}"))
