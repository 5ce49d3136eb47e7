"""Speaking one sentence, as a pure function whose result can be cached."""

import hashlib
import json
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from gpulecture.speech.recording import Timing, pack
from gpulecture.speech.voices import Voice

if TYPE_CHECKING:
    from gpulecture.speech.engine import Engine

_CODE_THAT_SHAPES_SOUND = (
    "alignment", "espeak", "graphs", "jobs", "kokoro_engine", "levelling", "loudness", "piper_engine",
    "recording", "voice_network",
)  # fmt: skip


@dataclass(frozen=True)
class SpeechJob:
    items: tuple[str, ...]
    """One sentence: the spoken form of each written item that has one."""
    voice: Voice
    pace: float = 1.0

    @property
    def key(self) -> str:
        """Covers all that can change the result, and no path."""
        facts = [self.items, self.voice.identity, float(self.pace), _engine_version()]
        return hashlib.sha256(json.dumps(facts).encode()).hexdigest()


def speak(job: SpeechJob) -> bytes:
    """The levelled sentence with its timing, in the form that `gpulecture.speech.recording` reads."""
    from gpulecture.speech.levelling import level, trim

    utterance = trim(_engine(job.voice).say(job.items, job.pace))
    samples = (level(utterance.samples, utterance.rate) * 32767).round().astype("<i2")
    return pack(Timing(len(samples) / utterance.rate, utterance.spans), utterance.rate, samples.tobytes())


@lru_cache(maxsize=1)  # A preview's worker outlives a change of voice.
def _engine(voice: Voice) -> "Engine":
    if voice.engine == "kokoro":
        from gpulecture.speech.kokoro_engine import KokoroEngine

        return KokoroEngine(voice)
    from gpulecture.speech.piper_engine import PiperEngine

    return PiperEngine(voice)


@cache
def _engine_version() -> str:
    from importlib.metadata import version

    code = "".join(
        Path(__file__).with_name(f"{name}.py").read_text("utf-8") for name in _CODE_THAT_SHAPES_SOUND
    )
    return f"piper {version('piper-tts')} {hashlib.sha256(code.encode()).hexdigest()}"
