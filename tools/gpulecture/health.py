"""Tries out each thing that a render needs from the machine."""

import platform
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from importlib import import_module
from importlib.metadata import version
from typing import Literal, get_args

_ENOUGH_FREE_BYTES = 2 * 10**9
_REINSTALL = "Reinstall gpulecture, for example with `uv sync --reinstall`."
_SYSTEM_PACKAGES = (
    "Install Cairo and Pango (apt: libcairo2-dev libpango1.0-dev; dnf: cairo-devel pango-devel; "
    "brew: cairo pango), then reinstall gpulecture."
)
_OTHER_CACHE = "Point GPULECTURE_CACHE at a folder that you can write to."
_PYAV_WHEEL = "Install PyAV's own wheel, which holds the encoders: `pip install --force-reinstall av`."


@dataclass(frozen=True)
class Finding:
    """A `note` does not stop a render; `broken` does."""

    name: str
    status: Literal["ok", "note", "broken"]
    detail: str
    remedy: str = ""


class _Note(Exception):
    """Worth knowing, but no obstacle. Its arguments are the detail and the remedy."""


def examine() -> list[Finding]:
    return [
        _tried("Python", platform.python_version, _REINSTALL),
        _tried("Cairo", _cairo, _SYSTEM_PACKAGES),
        _tried("Pango", lambda: str(import_module("manimpango").pango_version()), _SYSTEM_PACKAGES),
        _tried("Manim", lambda: str(import_module("manim").__version__), _REINSTALL),
        _tried("Fonts", _fonts, _REINSTALL),
        _tried("H.264 encoder", _video_encoder, _PYAV_WHEEL),
        _tried("AAC encoder", _audio_encoder, _PYAV_WHEEL),
        _tried("Voice", _voice, f"{_REINSTALL} Until then, `--voice none` works."),
        _tried("Cache", _cache, _OTHER_CACHE),
        _tried("Free space", _free_space, _OTHER_CACHE),
    ]


def _tried(name: str, trial: Callable[[], str], remedy: str) -> Finding:
    try:
        return Finding(name, "ok", trial())
    except _Note as note:
        return Finding(name, "note", *note.args)
    except Exception as error:  # A broken library can raise anything.
        return Finding(name, "broken", f"{type(error).__name__}: {error}", remedy)


def _cairo() -> str:
    import cairo

    cairo.Context(cairo.ImageSurface(cairo.FORMAT_ARGB32, 1, 1)).paint()
    return cairo.cairo_version_string()


def _fonts() -> str:
    from gpuscenes.fonts import Face, font_path, shape_text

    for face in get_args(Face):
        if shape_text("GPU", face).missing:
            raise ValueError(f"{font_path(face)} has no letters")
    return ", ".join(dict.fromkeys(font_path(face).name for face in get_args(Face)))


def _video_encoder() -> str:
    import av

    encoder = av.CodecContext.create("libx264", "w")
    assert isinstance(encoder, av.VideoCodecContext)
    encoder.width, encoder.height, encoder.pix_fmt, encoder.time_base = 64, 64, "yuv420p", Fraction(1, 30)
    encoder.open()
    return f"libx264 in PyAV {av.__version__}"


def _audio_encoder() -> str:
    import av

    encoder = av.CodecContext.create("aac", "w")
    encoder.sample_rate, encoder.layout, encoder.format = 48_000, "mono", "fltp"
    encoder.open()
    return f"aac in PyAV {av.__version__}"


def _voice() -> str:
    from gpulecture.speech.voices import DEFAULT_VOICE, downloaded_model

    import_module("gpulecture.speech.espeak").phonemes("ready", "en-us")
    if downloaded_model() is None:
        remedy = "The first narrated render downloads it. Offline, use `--voice none` or `--voice FOLDER`."
        raise _Note(f"{DEFAULT_VOICE} is not on this machine yet", remedy)
    return f"{DEFAULT_VOICE}, with Piper {version('piper-tts')}"


def _cache() -> str:
    from gpulecture.jobs.cache import Cache

    root = Cache().root
    root.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=root, buffering=0) as file:
        file.write(b"gpulecture")
    return str(root)


def _free_space() -> str:
    from gpulecture.jobs.cache import Cache

    root = Cache().root
    free = shutil.disk_usage(next(folder for folder in (root, *root.parents) if folder.exists())).free
    detail = f"{free / 1e9:.1f} GB for the cache"
    if free < _ENOUGH_FREE_BYTES:
        raise _Note(detail, "Run `gpulecture clean`, or point GPULECTURE_CACHE at a larger disk.")
    return detail
