"""What the page is told, and the board on which the loop posts it for the server's threads."""

import json
import threading
import uuid
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from gpulecture.preview.drafts import ChapterDraft
from gpulecture.preview.reloading import Source
from gpulecture.preview.view import Focus
from gpulecture.problems import Problem
from gpulecture.storyboard.paths import shown

_PAGE_COLORS = ("background", "panel", "edge", "text", "secondary", "lanes", "waste", "on_chip", "off_chip")


class Board:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._state: dict[str, Any] = {}
        self._version = self._text = ""
        self._closed = False

    def post(self, state: dict[str, Any]) -> None:
        if state != self._state:
            with self._changed:
                self._state, self._version = state, uuid.uuid4().hex
                self._text = json.dumps({"version": self._version, **state})
                self._changed.notify_all()

    def read(self, known: str, seconds: float) -> str:
        """The state as JSON, once its version is other than `known` or the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: self._closed or self._version not in ("", known), seconds)
            return self._text

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()


def page_state(
    source: Source,
    drafts: Sequence[ChapterDraft],
    others: Sequence[Problem],
    edit: tuple[int, Focus] | None,
    *,
    busy: bool,
) -> dict[str, Any]:
    """`edit` is the beat that the last save changed, with a number that no earlier one had."""
    script = source.script
    spec = script.chapters[0].spec if script else None
    found = [*(script.problems if script else ()), *others, *(each for d in drafts for each in d.problems)]
    # An earlier version's problems would point at lines that have moved.
    problems = sorted(dict.fromkeys(source.mistakes or found), key=lambda each: each.severity)
    return {
        "title": script.title if script else source.path.name,
        "file": shown(source.path),
        "gpu": spec.model.gpu.name if spec else "",
        "what_if": spec is not None and spec.model.baseline is not None,
        "colors": {role: getattr(spec.theme, role) for role in _PAGE_COLORS} if spec else {},
        "busy": busy,
        "behind": bool(source.mistakes),
        "edit": edit and {"number": edit[0], **asdict(edit[1])},
        "problems": [_problem(problem, drafts) for problem in problems],
        "chapters": list(map(_chapter, drafts)),
    }


def _chapter(draft: ChapterDraft) -> dict[str, Any]:
    chapter = draft.chapter
    beats = [
        {
            "text": beat.text,
            "step": beat.step,
            "place": str(beat.place),
            "line": beat.place.line,
            **vars(made),
        }
        for beat, made in zip(chapter.beats, draft.beats, strict=True)
    ]
    return {"id": chapter.id, "number": chapter.number, "title": chapter.title, "beats": beats}


def _problem(problem: Problem, drafts: Sequence[ChapterDraft]) -> dict[str, Any]:
    """With the chapter and the beat that its line falls in, if there are any."""
    file, line = problem.place.file, problem.place.line or 0
    above = [
        d.chapter for d in drafts if d.chapter.place.file == file and (d.chapter.place.line or 0) <= line
    ]
    starts = [beat.place.line or 0 for beat in above[-1].beats] if above else []
    return {
        "severity": problem.severity,
        "place": str(problem.place),
        "message": problem.message,
        "chapter": above[-1].id if above else None,
        "beat": bisect_right(starts, line) - 1,
    }
