"""The Kokoro-82M speech engine."""

import json
import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gpulecture.problems import InputError, Place, Problem
from gpulecture.speech import espeak
from gpulecture.speech.alignment import locate_words
from gpulecture.speech.engine import Samples, Utterance
from gpulecture.speech.graphs import session_with
from gpulecture.speech.voices import Voice

_RATE = 24_000
_FRAME_SAMPLES = 600
_LEAD_FRAMES = 3
"""A phoneme is heard this much before its own frames."""
_STYLE_SIZE = 256
_SPEED = 0.82
"""At this, af_heart keeps the default voice's pace."""
# Kokoro's alphabet has one letter for each diphthong and affricate, where espeak writes two.
_LETTERS = {
    "aɪ": "I", "aʊ": "W", "eɪ": "A", "ɔɪ": "Y", "dʒ": "ʤ", "tʃ": "ʧ", "ɚ": "əɹ", "ɐ": "ə", "n̩": "ᵊn",
    "r": "ɹ", "x": "k", "ɬ": "l", "ʲ": "", "ʔ": "t", "ɚɹ": "əɹ",
}  # fmt: skip
_AMERICAN = _LETTERS | {"oʊ": "O", "ɜːɹ": "ɜɹ", "ɜː": "ɜɹ", "ɪə": "iə", "ː": "", "o": "ɔ", "ɾ": "T"}
_BRITISH = _LETTERS | {"əʊ": "Q", "eə": "ɛː", "iə": "ɪə"}


class KokoroEngine:
    def __init__(self, voice: Voice) -> None:
        alphabet, style = voice.companions
        self._language, self._letters = (
            ("en", _BRITISH) if voice.speaker[:3] in ("bf_", "bm_") else ("en-us", _AMERICAN)
        )
        self._spelt = re.compile("|".join(sorted(self._letters, key=len, reverse=True)))
        reading = alphabet
        try:
            self._ids: dict[str, int] = json.loads(alphabet.read_bytes())["model"]["vocab"]
            reading = style
            # One style for each length of sentence.
            self._styles = np.fromfile(style, "<f4").reshape(-1, 1, _STYLE_SIZE)
            if len(self._styles) < 2:
                raise ValueError("it is empty")
            reading = voice.model
            # The graph rounds only one thing: how many frames each phoneme lasts.
            self._session = session_with(voice.model, "Round")
        except Exception as error:  # protobuf and ONNX Runtime share no narrower base class.
            message = f"cannot load this as part of a Kokoro voice ({error}); replace it with a new copy"
            raise InputError(Problem(Place(str(reading)), message)) from None

    def phonemes(self, text: str) -> list[str]:
        plain = espeak.phonemes(text.replace("[", " ").replace("]", " "), self._language)
        respelt = self._spelt.sub(lambda sound: self._letters[sound[0]], plain)
        return [sound for sound in respelt.strip() if sound in self._ids]

    def say(self, items: Sequence[str], pace: float) -> Utterance:
        phonemes, most = self.phonemes(" ".join(items)), len(self._styles) - 1
        pieces: list[Samples] = []
        starts: list[float] = []
        for first in range(0, max(len(phonemes), 1), most):  # Only an endless word needs a second turn.
            samples, edges = self._run(phonemes[first : first + most], pace)
            starts[first:] = (sum(map(len, pieces)) + edges) / _RATE
            pieces.append(samples)
        places = locate_words([self.phonemes(item) for item in items], phonemes)
        spans = tuple((float(starts[place.start]), float(starts[place.stop])) for place in places)
        return Utterance(np.concatenate(pieces), _RATE, spans)

    def _run(self, phonemes: Sequence[str], pace: float) -> tuple[Samples, NDArray[np.float64]]:
        """The samples, and the one at which each phoneme starts and the last ends."""
        inputs = {
            "input_ids": np.array([[0, *(self._ids[sound] for sound in phonemes), 0]], np.int64),
            "style": self._styles[len(phonemes)],
            "speed": np.array([_SPEED * pace], np.float32),
        }
        samples, frames = self._session.run(None, inputs)
        ends = np.cumsum(np.maximum(frames.ravel(), 1), dtype=np.float64)[:-1]
        return samples.ravel(), np.maximum(ends - _LEAD_FRAMES, 0) * _FRAME_SAMPLES
