"""Follows a stage from look to look, and re-examines only the labels near something that changed."""

from collections.abc import Mapping, Sequence

import numpy as np
from manim import VMobject
from numpy.typing import NDArray

from gpumodel.sums import sum_fault, sum_faults_in
from gpuscenes.chapter.frame_check.rules import CLEARANCE, faults
from gpuscenes.geometry import Array
from gpuscenes.parts.label import Label
from gpuscenes.parts.outline import Outline, appearance
from gpuscenes.parts.paint import origin_of
from gpuscenes.spec import Finding
from gpuscenes.theme import rgb


def _near(labels: Array, bounds: Array) -> NDArray[np.bool_]:
    """A row for each label's bounds, and a column for each of the others."""
    left, top, right, bottom = labels.T[:, :, None]
    return np.asarray(
        (bounds[:, 0] < right + CLEARANCE)
        & (bounds[:, 2] > left - CLEARANCE)
        & (bounds[:, 1] < bottom + CLEARANCE)
        & (bounds[:, 3] > top - CLEARANCE)
    )


def _bounds(outlines: Sequence[Outline]) -> Array:
    return np.array([outline.bounds for outline in outlines]).reshape(-1, 4)


def _false_sums(label: Label) -> list[str]:
    """Of the sums that a viewer could check: one within the label, or the one that a widget hung on it."""
    terms, result = vars(label).get("printed_sum", ((), ""))
    fault = sum_fault(terms, result) if len(terms) > 1 else None
    found = sum_faults_in(f"{terms[0]} = {result}" if len(terms) == 1 else label.text)
    return [f"is in a sum that does not add up. {each}" for each in filter(None, [fault, *found])]


class Inspector:
    """A fault is reported once for each label and rule, in the beat where it first shows."""

    def __init__(self, background: str, label_keys: Mapping[str, str] | None = None) -> None:
        self._keys = {} if label_keys is None else label_keys
        self._background = np.array(rgb(background))
        self._outlines: dict[VMobject, Outline] = {}
        self._unsettled: set[VMobject] = set()
        self._reported: set[tuple[VMobject, str]] = set()
        self._findings: list[Finding] = []

    def look(self, drawn: Sequence[VMobject], *, settled: bool) -> bool:
        """Examine what is drawn, given from the bottom up. Returns whether the picture has changed."""
        changed = self._follow(drawn)
        outlines = list(self._outlines.values())
        bounds = _bounds(outlines) if changed or settled else _bounds(())
        labels = [index for index, outline in enumerate(outlines) if isinstance(outline.leaf, Label)]
        disturbed = np.zeros(len(labels), bool)
        if changed:
            _near(bounds[labels], _bounds(changed)).any(axis=1, out=disturbed)
        for index, is_disturbed in zip(labels, disturbed, strict=True):
            outline = outlines[index]
            assert isinstance(outline.leaf, Label)
            if is_disturbed or (settled and outline.leaf in self._unsettled):
                near = np.flatnonzero(_near(bounds[index : index + 1], bounds)).tolist()
                below, above = (
                    [outlines[i] for i in near if i < index],
                    [outlines[i] for i in near if i > index],
                )
                for rule, message in faults(outline, below, above, self._background, settled=settled):
                    self._report(outline.leaf, rule, message, settled)
                self._unsettled.add(outline.leaf)
            if settled:
                for message in _false_sums(outline.leaf):
                    self._report(outline.leaf, "sum", message, settled)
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
            state, key = appearance(leaf), origin_of(leaf)
            outline = previous.get(key)
            if outline is None or outline.state != state:
                outline = Outline(leaf, state, outline)
                changed.append(outline)
            else:
                del previous[key]
            self._outlines[key] = outline
        return [*changed, *previous.values()]

    def _report(self, label: Label, rule: str, message: str, settled: bool) -> None:
        if (origin_of(label), rule) not in self._reported:
            self._reported.add((origin_of(label), rule))
            when = "" if settled else ", during or after a move"
            key = self._keys.get(label.text) or self._keys.get(" ".join(label.text.split()), "")
            # The size and outline of one of Manim's own texts are only estimates.
            warning = rule == "sum" or not isinstance(origin_of(label), Label)
            self._findings.append(Finding(rule, f"the text “{label.text}” {message}{when}", key, warning))
