"""The cached job that speaks. It stands apart so that its worker starts without loading the model."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from gpulecture.jobs.executor import Library
from gpulecture.speech.jobs import SpeechJob, speak

_SECONDS_PER_LETTER = {"piper": 0.01, "kokoro": 0.06}
_BYTES = {"piper": 400_000_000, "kokoro": 1_000_000_000}


@dataclass(frozen=True)
class SentenceJob:
    speech: SpeechJob

    shelf: ClassVar[str] = "speech"
    library: ClassVar[Library] = "piper"  # Kokoro runs on the ONNX Runtime and espeak that Piper brings.

    @property
    def key(self) -> str:
        return self.speech.key

    @property
    def cost(self) -> float:
        return _SECONDS_PER_LETTER[self.speech.voice.engine] * sum(map(len, self.speech.items))

    @property
    def memory(self) -> int:
        return _BYTES[self.speech.voice.engine]

    def run(self, target: Path) -> None:
        target.write_bytes(speak(self.speech))
