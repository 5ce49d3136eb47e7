"""Contact sheets: each beat's frame above its words."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import ClassVar

from gpulecture.check.review import REVIEW_FPS
from gpulecture.jobs.executor import Executor, Library, Task
from gpulecture.jobs.files import writing_to
from gpulecture.jobs.progress import counted
from gpulecture.jobs.runner import explained, run_tasks
from gpulecture.render.timeline import TimedChapter, chapter_stem
from gpuscenes.quality import QUALITIES, Quality
from gpuscenes.spec import SceneError


@dataclass(frozen=True)
class SheetJob:
    """Writes a folder of pictures. If the scene fails, they show the beats before the failure."""

    timed: TimedChapter
    frames: bool
    moves: bool

    library: ClassVar[Library] = "manim"

    @property
    def cost(self) -> float:
        return 0.3 * len(self.timed.beats)

    def run(self, target: Path) -> None:
        from PIL import Image

        from gpulecture.check.sheet_pages import THUMBNAIL, Cell, pages, thumbnail
        from gpuscenes.chapter.clips import stills

        chapter, beats = self.timed.chapter, self.timed.beats
        stem = chapter_stem(chapter)
        settled: list[Cell] = []
        moving: list[Cell] = []
        target.mkdir()
        try:
            what_if = [beat.take.what_if for beat in beats]
            quality = QUALITIES["hd"] if self.frames else Quality(*THUMBNAIL, REVIEW_FPS)
            for still in stills(chapter.spec, what_if, quality, moves=self.moves):
                beat, picture = beats[still.beat], Image.fromarray(still.pixels)
                heading = f"{still.beat + 1}   {beat.beat.step or 'no step'}"
                if still.settled:
                    heading += f"   {beat.frames / REVIEW_FPS:.1f} s"
                    settled.append(Cell(thumbnail(picture), heading, beat.beat.text))
                    if self.frames:
                        picture.save(target / f"{stem}-beat{still.beat + 1:02}.png", compress_level=1)
                else:
                    moving.append(Cell(thumbnail(picture), heading, still.label))
        finally:
            for name, cells in ((stem, settled), (f"{stem}-moves", moving)):
                for number, page in enumerate(pages(f"{chapter.number}. {chapter.title}", cells), 1):
                    page.save(target / f"{name}{f'-page{number}' * (number > 1)}.png", compress_level=1)


def write_sheets(
    jobs: Sequence[SheetJob], out: Path, executor: Executor
) -> Iterator[tuple[TimedChapter, list[Path], SceneError | None]]:
    """For each chapter in order: the files written, and its scene's failure if there was one."""
    with writing_to(out, "choose another `--out`"):
        out.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".unfinished-", dir=out.absolute()) as scratch:
            tasks = {
                Task(job, Path(scratch, str(index)), f"drawing chapter `{job.timed.chapter.id}`"): job.timed
                for index, job in enumerate(jobs)
            }
            failures = {}
            title = f"Drawing sheets for {counted(len(jobs), 'chapter')}"
            with closing(run_tasks(executor, title, list(tasks))) as outcomes:
                for task, error in outcomes:
                    if isinstance(error, SceneError):
                        failures[task] = error
                    elif error:
                        raise explained(error, task.name)
            for task, timed in tasks.items():
                yield timed, _replace(chapter_stem(timed.chapter), task.target, out), failures.get(task)


def _replace(stem: str, fresh: Path, out: Path) -> list[Path]:
    """Pictures from an earlier run go, since they may show what is no longer drawn."""
    written = [file.replace(out / file.name) for file in sorted(fresh.iterdir(), key=lambda file: file.stem)]
    ours = re.compile(rf"{re.escape(stem)}(-beat\d+|(-moves)?(-page\d+)?)\.png")
    for path in out.iterdir():
        if ours.fullmatch(path.name) and path not in written:
            path.unlink(missing_ok=True)
    return written
