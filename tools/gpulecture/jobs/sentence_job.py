"""The cached job that speaks. It stands apart so that its worker starts without loading the model."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from gpulecture.jobs.executor import Library
from gpulecture.speech.jobs import SpeechJob, speak


@dataclass(frozen=True)
class SentenceJob:
    speech: SpeechJob

    shelf: ClassVar[str] = "speech"
    library: ClassVar[Library] = "piper"

    @property
    def key(self) -> str:
        return self.speech.key

    @property
    def cost(self) -> float:
        return 0.01 * sum(map(len, self.speech.items))

    def run(self, target: Path) -> None:
        target.write_bytes(speak(self.speech))
