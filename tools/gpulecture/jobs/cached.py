"""The jobs whose results are cached. Each key holds all that can change the result, and nothing else."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import ClassVar, Protocol

from gpulecture.jobs.code_digests import clip_code, module_code, survey_code
from gpulecture.jobs.executor import Job, Library
from gpulecture.speech.soundtrack import BeatSound, write_soundtrack
from gpumodel.digest import digest
from gpuscenes.quality import QUALITIES, Quality, RendererName
from gpuscenes.spec import BeatSurvey, ChapterSpec, Finding, Look, Move, Take


class CachedJob(Job, Protocol):
    shelf: ClassVar[str]

    @property
    def key(self) -> str: ...


@dataclass(frozen=True)
class SurveyJob:
    spec: ChapterSpec

    shelf: ClassVar[str] = "surveys"
    library: ClassVar[Library] = "manim"

    @property
    def key(self) -> str:
        return digest(self.spec, list(map(survey_code, self.spec.kinds_in(0))))

    @property
    def cost(self) -> float:
        return 0.2 * len(self.spec.steps)

    def run(self, target: Path) -> None:
        from gpuscenes.chapter.clips import survey

        target.write_text(json.dumps([asdict(beat) for beat in survey(self.spec)]), "utf-8")


def read_survey(path: Path) -> tuple[BeatSurvey, ...]:
    return tuple(
        BeatSurvey(
            moves=tuple(Move(**move) for move in beat["moves"]),
            fingerprint=beat["fingerprint"],
            what_if=beat["what_if"],
            findings=tuple(Finding(**finding) for finding in beat["findings"]),
            look=Look(**beat["look"]),
        )
        for beat in json.loads(path.read_bytes())
    )


@dataclass(frozen=True)
class ClipJob:
    """`fingerprint` is the beat's, from the survey: it stands for the part of `spec` that the beat shows."""

    spec: ChapterSpec
    fingerprint: str
    take: Take
    quality: Quality
    renderer: RendererName

    shelf: ClassVar[str] = "clips"
    library: ClassVar[Library] = "manim"

    @property
    def key(self) -> str:
        code = list(map(clip_code, self.spec.kinds_in(self.take.beat)))
        return digest(
            self.fingerprint, self.take.timing, self.take.what_if, self.quality, self.renderer, code
        )

    @property
    def cost(self) -> float:
        timing = self.take.timing
        frames = sum(timing.moves) + timing.fade_out + 0.1 * (timing.lead + timing.hold)
        return 0.3 + 0.02 * frames * (self.quality.height / QUALITIES["hd"].height) ** 2

    def run(self, target: Path) -> None:
        from gpuscenes.chapter.clips import draw_beat

        draw_beat(self.spec, self.take, target, self.quality, self.renderer)


@dataclass(frozen=True)
class SoundtrackJob:
    beats: tuple[BeatSound, ...]
    fps: int

    shelf: ClassVar[str] = "soundtracks"
    library: ClassVar[None] = None

    @property
    def key(self) -> str:
        # A cached sentence's name holds its key and checksum.
        beats = [(beat.frames, [(start, file.name) for start, file in beat.sentences]) for beat in self.beats]
        return digest(repr(beats), self.fps, module_code("gpulecture.speech.soundtrack", "av"))

    @property
    def cost(self) -> float:
        return sum(beat.frames * (0.008 if beat.sentences else 0.0005) for beat in self.beats) / self.fps

    def run(self, target: Path) -> None:
        write_soundtrack(self.beats, self.fps, target)


@dataclass(frozen=True)
class WarmUp:
    """Has a spare worker load Manim while others speak. It writes nothing."""

    library: ClassVar[Library] = "manim"
    cost: ClassVar[float] = 0

    def run(self, target: Path) -> None:
        import gpuscenes.chapter.clips  # noqa: F401
