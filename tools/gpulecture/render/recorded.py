"""Turns a script's recordings into levelled sound and timed words."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from gpulecture.jobs.code_digests import module_code
from gpulecture.jobs.progress import counted
from gpulecture.jobs.runner import JobRunner, Order, explained
from gpulecture.problems import BuildError, Problem
from gpulecture.speech.sound_files import UnusableSound, content_digest
from gpulecture.storyboard.script import Chapter, Recording
from gpumodel.digest import digest


@dataclass(frozen=True)
class RecordingJob:
    """It has no `library`, so it runs on the machine that has the file. `content` is the file's digest."""

    path: Path
    content: str

    shelf: ClassVar[str] = "speech"
    library: ClassVar[None] = None
    cost: ClassVar[float] = 0.2

    @property
    def key(self) -> str:
        return digest(self.content, module_code("gpulecture.speech.own_voice", "av", "scipy"))

    def run(self, target: Path) -> None:
        from gpulecture.speech.own_voice import prepare

        with self.path.open("rb") as file:
            sound = prepare(file)
        if content_digest(self.path) != self.content:
            raise BuildError(f"{self.path} changed while it was being read. Run this again.")
        target.write_bytes(sound)


def prepare_recordings(
    chapters: Iterable[Chapter], runner: JobRunner
) -> tuple[dict[Path, Path], list[Problem]]:
    """The prepared sound for each recording's path, and a problem for each recording that gives none."""
    recordings = [beat.recording for chapter in chapters for beat in chapter.beats if beat.recording]
    orders: dict[Order, Recording] = {
        Order(RecordingJob(each.path, each.content), f"reading the recording `{each.name}`", each.place): each
        for each in recordings
    }
    missing = runner.missing(list(orders))
    problems = []
    for order, error in runner.attempt(f"Reading {counted(len(missing), 'recording')}", missing):
        if not isinstance(error, UnusableSound):
            raise explained(error, order.name, order.place)
        recording = orders.pop(order)
        problems.append(Problem(recording.place, f"`{recording.name}` {error}."))
    return {recording.path: runner[order] for order, recording in orders.items()}, problems
