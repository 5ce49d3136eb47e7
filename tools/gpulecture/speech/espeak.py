"""Text to phonemes, by the espeak that Piper brings."""

from collections.abc import Iterator
from contextlib import chdir, contextmanager
from functools import cache
from pathlib import Path

from piper.phonemize_espeak import ESPEAK_DATA_DIR, EspeakPhonemizer

DATA = Path(ESPEAK_DATA_DIR.name)


@contextmanager
def beside_its_data() -> Iterator[None]:
    """espeak ends the process if it cannot open its data, and on Windows it can open only an ASCII path.

    So it is given `DATA`, which is relative, and is only ever called from the folder that holds that.
    """
    if not (ESPEAK_DATA_DIR / "phontab").is_file():
        raise FileNotFoundError(f"Piper's pronunciation data is missing from {ESPEAK_DATA_DIR}")
    with chdir(ESPEAK_DATA_DIR.parent):
        yield


def phonemes(text: str, language: str) -> str:
    with beside_its_data():
        return " ".join(map("".join, _phonemizer().phonemize(language, text)))


@cache
def _phonemizer() -> EspeakPhonemizer:
    return EspeakPhonemizer(DATA)
