"""What the page is told, and the board on which the loop posts it for the server's threads."""

import json
import threading
import uuid
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from gpulecture.preview.drafts import ChapterDraft
from gpulecture.preview.marks import Mark, find_marks
from gpulecture.preview.reloading import Source
from gpulecture.preview.view import View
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
    view: View,
    *,
    busy: bool,
) -> dict[str, Any]:
    script, edit, behind = source.script, view.edit, bool(source.mistakes)
    spec = script.chapters[0].spec if script else None
    found = [*(script.problems if script else ()), *others, *(each for d in drafts for each in d.problems)]
    # In a newer file, an earlier version's problems would point at lines that have moved.
    found = [*source.mistakes, *(each for each in found if not source.is_newer(each.place.file))]
    problems = sorted(dict.fromkeys(found), key=lambda each: each.severity)
    marks = find_marks({each.place for each in problems}, [draft.chapter for draft in drafts], behind=behind)
    return {
        "title": script.title if script else source.path.name,
        "file": shown(source.path),
        "gpu": spec.model.gpu.name if spec else "",
        "what_if": spec is not None and spec.model.baseline is not None,
        "colors": {role: getattr(spec.theme, role) for role in _PAGE_COLORS} if spec else {},
        "busy": busy,
        "behind": behind,
        "edit": edit and {"number": edit[0], **asdict(edit[1])},
        "moved": {"number": view.moved[0], "tabs": {tab: asdict(at) for tab, at in view.moved[1].items()}},
        "problems": [_problem(problem, marks[problem.place]) for problem in problems],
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
    return {
        "id": chapter.id,
        "number": chapter.number,
        "title": chapter.title,
        "part": chapter.part,
        "beats": beats,
    }


def _problem(problem: Problem, mark: Mark) -> dict[str, Any]:
    chapter, beat = mark
    return {
        "severity": problem.severity,
        "place": str(problem.place),
        "message": problem.message,
        "chapter": chapter,
        "beat": -1 if beat is None else beat,
    }
