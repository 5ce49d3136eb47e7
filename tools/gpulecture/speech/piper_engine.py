"""The Piper speech engine."""

import json
from collections.abc import Sequence
from contextlib import nullcontext
from itertools import accumulate

import numpy as np
from piper import PhonemeType, PiperConfig, PiperVoice, SynthesisConfig
from piper.const import BOS, PAD

from gpulecture.problems import InputError, Place, Problem
from gpulecture.speech import espeak
from gpulecture.speech.alignment import locate_words
from gpulecture.speech.engine import Utterance
from gpulecture.speech.voice_network import VoiceNetwork
from gpulecture.speech.voices import Voice


class PiperEngine:
    def __init__(self, voice: Voice) -> None:
        place = Place(str(voice.model))
        try:
            config = PiperConfig.from_dict(json.loads(voice.companions[0].read_bytes()))
            self._voice = PiperVoice(VoiceNetwork(voice.model), config, espeak_data_dir=espeak.DATA)
        except Exception as error:  # protobuf and ONNX Runtime share no narrower base class.
            message = f"cannot load this as a Piper voice ({error}); replace it with a new copy"
            raise InputError(Problem(place, message)) from None
        self._speaker = config.speaker_id_map.get(voice.speaker)
        self._place = place

    def phonemes(self, text: str) -> list[str]:
        known = self._voice.config.phoneme_id_map
        plain = text.replace("[", " ").replace("]", " ")  # Piper takes [[...]] for raw phonemes.
        # The other phonemizers, for Chinese, Japanese and Thai, may download into the working folder.
        uses_espeak = self._voice.config.phoneme_type == PhonemeType.ESPEAK
        try:
            with espeak.beside_its_data() if uses_espeak else nullcontext():
                sentences = self._voice.phonemize(plain)
        except ImportError as error:
            message = f"this voice's language needs another package ({error}); install it, or change voice"
            raise InputError(Problem(self._place, message)) from None
        return [sound for sentence in sentences for sound in sentence if sound in known]

    def say(self, items: Sequence[str], pace: float) -> Utterance:
        config = self._voice.config
        phonemes = self.phonemes(" ".join(items))
        settings = SynthesisConfig(
            speaker_id=self._speaker, length_scale=config.length_scale / pace, noise_scale=0, noise_w_scale=0
        )
        samples, lengths = self._voice.phoneme_ids_to_audio(
            self._voice.phonemes_to_ids(phonemes), settings, include_alignments=True
        )
        assert lengths is not None
        # Piper opens with a start mark, and follows that and every phoneme with padding.
        ids = config.phoneme_id_map
        id_ends = accumulate(len(ids[sound]) + len(ids[PAD]) for sound in [BOS, *phonemes])
        elapsed = np.cumsum(lengths) / config.sample_rate
        starts = [float(elapsed[end - 1]) for end in id_ends]
        places = locate_words([self.phonemes(item) for item in items], phonemes)
        spans = tuple((starts[place.start], starts[place.stop]) for place in places)
        return Utterance(np.asarray(samples, np.float32).ravel(), config.sample_rate, spans)
