"""What every format works with: a current render, its script, workers, and somewhere to write."""

import shutil
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import count, groupby
from pathlib import Path
from typing import TypeVar

from gpulecture.export.cutting import StillsJob
from gpulecture.jobs.executor import Job, Task
from gpulecture.jobs.progress import clock, counted
from gpulecture.jobs.runner import JobRunner, explained, run_tasks
from gpulecture.problems import Problem
from gpulecture.render.manifest import Manifest, ManifestBeat, ManifestChapter
from gpulecture.render.outputs import VIDEO, Outputs
from gpulecture.storyboard.script import Script
from gpuscenes.theme import Theme

ASSETS = Path(__file__).with_name("assets")
_BEATS_TO_A_KEY_FRAME = 3
_ITEMS_TO_A_JOB = 12
T = TypeVar("T")


@dataclass
class ExportContext:
    """Files are staged, and none is in place until all the formats have been made."""

    script: Script
    manifest: Manifest
    outputs: Outputs
    runner: JobRunner
    warnings: list[Problem]
    staged: list[str] = field(default_factory=list)
    _stills: dict[int, Path] = field(default_factory=dict)
    _numbers: "count[int]" = field(default_factory=count)

    @property
    def video(self) -> Path:
        return self.outputs.folder.absolute() / VIDEO

    @property
    def theme(self) -> Theme:
        return self.script.chapters[0].spec.theme

    @property
    def colors(self) -> dict[str, str]:
        return {role: color for role, color in vars(self.theme).items() if isinstance(color, str)}

    @property
    def byline(self) -> str:
        manifest = self.manifest
        changed = " (what if)" * (self.script.chapters[0].spec.model.baseline is not None)
        parts = manifest.presenter, manifest.gpu + changed, counted(len(manifest.chapters), "chapter")
        return " · ".join(filter(None, (*parts, self.time(manifest.frames))))

    @property
    def parts(self) -> list[tuple[str, list[ManifestChapter]]]:
        """Each part's title with its chapters. Those in no part have an empty title."""
        return [(part, list(each)) for part, each in groupby(self.manifest.chapters, lambda each: each.part)]

    def time(self, frame: int) -> str:
        return clock(frame / self.manifest.fps)

    def stage(self, name: str) -> Path:
        """Where to write the file that will be `name` in the output folder."""
        self.staged.append(name)
        return self.outputs.stage(name, self.outputs.export_recipe)

    def write(self, name: str, text: str) -> None:
        self.stage(name).write_bytes(text.encode())

    def copy(self, source: Path, name: str) -> None:
        shutil.copyfile(source, self.stage(name))

    def run(self, title: str, jobs: Sequence[Job]) -> list[Path]:
        """Runs the jobs side by side, and gives the result of each. These last as long as the export."""
        name = title[0].lower() + title[1:]
        tasks = [Task(job, self.runner.workspace / f"export-{next(self._numbers)}", name) for job in jobs]
        with self.runner.cache.guarded(), closing(run_tasks(self.runner.executor, title, tasks)) as ends:
            for _, error in ends:
                if error:
                    raise explained(error, name)
        return [task.target for task in tasks]

    def stills(self, beats: Iterable[ManifestBeat]) -> list[Path]:
        """A JPEG file of each beat's settled frame."""
        frames = [beat.settled_frame for beat in beats]
        new = sorted(set(frames) - self._stills.keys())
        jobs = [StillsJob(self.video, self.manifest.fps, batch) for batch in batches(new)]
        for job, folder in zip(jobs, self.run(f"Taking {counted(len(new), 'still')}", jobs), strict=True):
            self._stills |= {frame: folder / f"{frame}.jpg" for frame in job.frames}
        return [self._stills[frame] for frame in frames]

    def key_frames(self) -> list[list[Path]]:
        """For each chapter, the picture at the end of each of its `passages`."""
        ends = [[beats[-1] for beats in passages(chapter)] for chapter in self.manifest.chapters]
        self.stills(beat for beats in ends for beat in beats)
        return [self.stills(beats) for beats in ends]

    def covers(self) -> list[Path]:
        return [richest(pictures) for pictures in self.key_frames()]


def passages(chapter: ManifestChapter) -> list[tuple[ManifestBeat, ...]]:
    """Its beats in runs of about equal length, each of which one picture can stand for."""
    total = len(chapter.beats)
    runs = -(-total // _BEATS_TO_A_KEY_FRAME)
    return [chapter.beats[total * run // runs : total * (run + 1) // runs] for run in range(runs)]


def richest(pictures: Iterable[Path]) -> Path:
    """The one with the most in it is the one that compresses least."""
    return max(pictures, key=lambda path: path.stat().st_size)


def batches(items: Sequence[T]) -> list[tuple[T, ...]]:
    return [tuple(items[at : at + _ITEMS_TO_A_JOB]) for at in range(0, len(items), _ITEMS_TO_A_JOB)]
