"""The jobs that make what the page shows. Their files are named by content, and last for one preview."""

import hashlib
import io
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from gpulecture.jobs.cached import SoundtrackJob
from gpulecture.jobs.code_digests import clip_code
from gpulecture.jobs.executor import Library
from gpulecture.render.joining import JoinJob
from gpumodel.digest import digest
from gpuscenes.quality import QUALITIES
from gpuscenes.spec import ChapterSpec, SceneError

GALLERY = "gallery"
"""The folder that is served, beside a job's target. It stands in for a shelf of the cache."""


@dataclass(frozen=True)
class FramesJob:
    """Draws the beats in `what_if`, and writes their frames' names. The survey reports a beat that fails."""

    spec: ChapterSpec
    what_if: Mapping[int, bool]

    shelf: ClassVar[str] = GALLERY
    library: ClassVar[Library] = "manim"
    cost: ClassVar[float] = 0.6

    @property
    def key(self) -> str:
        return digest(self.spec, self.what_if, clip_code(self.spec.kind))

    def run(self, target: Path) -> None:
        from PIL import Image

        from gpuscenes.chapter.stills import settled_frames

        names = []
        with suppress(SceneError):
            for pixels in settled_frames(self.spec, self.what_if, QUALITIES["hd"]):
                picture = io.BytesIO()
                Image.fromarray(pixels).save(picture, "JPEG", quality=90, subsampling=0)
                names.append(_add_to_gallery(picture.getvalue(), ".jpg", target))
        target.write_text("\n".join(names), "utf-8")


@dataclass(frozen=True)
class PlayableJob:
    """Joins one beat's silent clip to its sound, and writes the video's name."""

    clip: Path
    sound: SoundtrackJob

    shelf: ClassVar[str] = GALLERY
    library: ClassVar[None] = None
    cost: ClassVar[float] = 0.1

    @property
    def key(self) -> str:
        return digest(self.clip.name, self.sound.key)

    def run(self, target: Path) -> None:
        soundtrack = target.with_suffix(".m4a")
        self.sound.run(soundtrack)
        JoinJob(((self.clip, self.sound.beats[0].frames),), soundtrack, self.sound.fps, "").run(target)
        soundtrack.unlink()
        target.write_text(_add_to_gallery(target.read_bytes(), ".mp4", target), "utf-8")


def _add_to_gallery(content: bytes, suffix: str, target: Path) -> str:
    name = hashlib.sha256(content).hexdigest()[:32] + suffix
    path = target.parent / GALLERY / name
    if not path.exists():  # Windows cannot replace a file that is being served.
        target.write_bytes(content)
        target.replace(path)
    return name
