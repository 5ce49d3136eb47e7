"""Finds a voice: on the Hugging Face hub, or in the user's own files."""

import hashlib
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from gpulecture.problems import InputError, Place, Problem
from gpulecture.speech.hub import NotOnHub, Repository, file_digest

DEFAULT_VOICE = "en_US-ljspeech-medium"
KOKORO_NAME = re.compile(r"kokoro(?::(?P<style>\w+))?", re.IGNORECASE)
PIPER = Repository("rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413")
KOKORO = Repository(
    "onnx-community/Kokoro-82M-v1.0-ONNX",
    "1939ad2a8e416c0acfeecc08a694d14ef25f2231",
    {
        "onnx/model.onnx": "8fbea51ea711f2af382e88c833d9e288c6dc82ce5e98421ea61c058ce21a34cb",
        "tokenizer.json": "77a02c8e164413299b4b4c403b14f8e0e1c1b727db4d46a09d6327b861060a34",
        "voices/af_heart.bin": "d583ccff3cdca2f7fae535cb998ac07e9fcb90f09737b9a41fa2734ec44a8f0b",
    },
)
_DEFAULT_STYLE = "af_heart"
_PIPER_NAME = re.compile(
    r"(?P<voice>(?P<locale>(?P<language>[a-z]{2,3})_[A-Z]{2})-(?P<data>\w+)-(?P<quality>[a-z_]+))"
    r"(?::(?P<speaker>[\w-]+))?"
)
_FLAG = Place("--voice")


@dataclass(frozen=True)
class Voice:
    name: str
    identity: str
    """A digest of the voice's files and speaker, the same on every machine."""
    model: Path
    companions: tuple[Path, ...] = ()
    """Piper's settings, or Kokoro's alphabet and style."""
    engine: Literal["piper", "kokoro"] = "piper"
    speaker: str = ""
    """One of a Piper voice's several speakers, or the name of Kokoro's style."""

    @property
    def files(self) -> tuple[Path, ...]:
        return self.model, *self.companions


def resolve_voice(name: str = DEFAULT_VOICE, place: Place = _FLAG) -> Voice | None:
    """The voice for a hub name, a file or a folder; None for "none". May download."""
    if name == "none":
        return None
    path, kokoro, piper = Path(name).expanduser(), KOKORO_NAME.fullmatch(name), _PIPER_NAME.fullmatch(name)
    if files := name and kokoro_files(path):
        return _local_kokoro(path, files, place)
    if name and path.exists() and not (kokoro and not voice_files(path)):
        model = _only_model(path, place) if path.is_dir() else path
        return _piper_voice(model, "", place)
    try:
        if kokoro:
            style = (kokoro["style"] or _DEFAULT_STYLE).lower()
            if not re.fullmatch(r"[ab][fm]_[a-z]+", style):
                raise NotOnHub
            wanted = ["onnx/model.onnx", "tokenizer.json", f"voices/{style}.bin"]
            return _kokoro_voice(*KOKORO.fetch(f"kokoro:{style}", wanted))
        if piper:
            model, _ = PIPER.fetch(piper["voice"], _piper_files(piper))
            return _piper_voice(model, piper["speaker"] or "", place)
    except NotOnHub:
        pass
    message = (
        f"there is no voice {name!r}; use a name from {PIPER.name} such as {DEFAULT_VOICE}, "
        "kokoro or one of its English voices such as kokoro:bf_emma, a voice's file or folder, or none"
    )
    raise InputError(Problem(place, message))


def downloaded_model(name: str = DEFAULT_VOICE) -> Path | None:
    """Where a Piper voice from the hub already lies, if it does."""
    parts = _PIPER_NAME.fullmatch(name)
    files = PIPER.cached(_piper_files(parts)) if parts else None
    return files[0] if files else None


def voice_files(path: Path) -> list[Path]:
    """Every file that the local voice at `path` may read."""
    if files := kokoro_files(path):
        return files
    if path.is_dir():
        return list(path.glob("*.onnx*"))
    return [path, config_file(path)] if path.is_file() else []


def kokoro_files(path: Path) -> list[Path]:
    """Those of a Kokoro folder, laid out as on the hub or flat. `path` may name one of its styles."""
    is_style = path.suffix == ".bin" and path.is_file()
    folders = [path.parent, path.parent.parent][: 1 + (path.parent.name == "voices")] if is_style else [path]
    for folder in folders:
        if (folder / "tokenizer.json").is_file():
            styles = [path] if is_style else [*folder.glob("voices/*.bin"), *folder.glob("*.bin")]
            return [
                *folder.glob("onnx/model.onnx"),
                *folder.glob("*.onnx"),
                folder / "tokenizer.json",
                *styles,
            ]
    return []


def config_file(model: Path) -> Path:
    return model.with_name(f"{model.name}.json")


def _piper_files(name: re.Match[str]) -> list[str]:
    model = "/".join([*name.group("language", "locale", "data", "quality"), f"{name['voice']}.onnx"])
    return [model, f"{model}.json"]


def _only_model(folder: Path, place: Place) -> Path:
    models = sorted(folder.glob("*.onnx"))
    if len(models) == 1:
        return models[0]
    found = f"several voices; name one, such as {models[0]}" if models else "no .onnx voice file"
    raise InputError(Problem(place, f"{folder} holds {found}"))


def _piper_voice(model: Path, speaker: str, place: Place) -> Voice:
    kokoro = "A Kokoro folder needs model.onnx, tokenizer.json and a voice's .bin"
    if model.suffix != ".onnx":
        raise InputError(
            Problem(place, f"{model} is not a voice; name its .onnx file or its folder. {kokoro}")
        )
    model, config = model.absolute(), config_file(model.absolute())
    try:
        settings = json.loads(config.read_bytes())
        settings["phoneme_id_map"]
        identity = _identity(speaker, model, config)
    except (OSError, ValueError, KeyError, TypeError):
        message = f"cannot read {model} as a Piper voice; its settings must be in {config}. {kokoro}"
        raise InputError(Problem(place, message)) from None
    speakers = list(settings.get("speaker_id_map", ()))
    if speaker and speaker not in speakers:
        known = f"its speakers include {', '.join(speakers[:5])}" if speakers else "it has only one"
        raise InputError(Problem(place, f"{model.stem} has no speaker {speaker!r}; {known}"))
    return Voice(model.stem + f":{speaker}" * bool(speaker), identity, model, (config,), "piper", speaker)


def _local_kokoro(path: Path, files: list[Path], place: Place) -> Voice:
    models, alphabets, styles = (
        [file for file in files if file.suffix == end] for end in (".onnx", ".json", ".bin")
    )
    styles = [style for style in styles if style.stem == _DEFAULT_STYLE][:1] or sorted(styles)
    if not models or not styles:
        lacking = f"voices/{_DEFAULT_STYLE}.bin or another voice" if models else "onnx/model.onnx"
        raise InputError(Problem(place, f"{path} lacks {lacking}, from https://huggingface.co/{KOKORO.name}"))
    if len(styles) > 1:
        raise InputError(Problem(place, f"{path} holds several voices; name one, such as {styles[0]}"))
    return _kokoro_voice(models[0].absolute(), alphabets[0].absolute(), styles[0].absolute())


def _kokoro_voice(model: Path, alphabet: Path, style: Path) -> Voice:
    identity = _identity(style.stem, model, alphabet, style)
    return Voice(f"kokoro:{style.stem}", identity, model, (alphabet, style), "kokoro", style.stem)


def _identity(speaker: str, *files: Path) -> str:
    return hashlib.sha256(" ".join([speaker, *map(file_digest, files)]).encode()).hexdigest()
