"""Decodes a creator's sound file, and nothing that it may point to."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import file_digest
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np

from gpulecture.speech.engine import Samples

if TYPE_CHECKING:
    from av import AudioFrame
    from av.container import InputContainer

RATE = 48_000
MAX_SECONDS = 180
MAX_BYTES = 200_000_000
# The content decides the format, so a playlist could pose as a WAV. No protocol means no further file.
_ONLY_THIS_FILE = {"format_whitelist": "wav,flac,mp3,mov,aac", "protocol_whitelist": "none"}
_TOO_LONG = f"is longer than {MAX_SECONDS} s. Give each beat a file of its own"


class UnusableSound(Exception):
    """The message continues "This file ..."."""


def content_digest(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def stated_seconds(path: Path) -> float | None:
    """The length that the file gives without being decoded, if it gives one."""
    with path.open("rb") as file, _opened(file) as container:
        seconds = None if container.duration is None else container.duration / 1e6
        if container.format.name in ("aac", "mp3"):  # Their length may be a guess from the first bit rate.
            seconds = _packet_seconds(container)
    if seconds is not None and seconds > MAX_SECONDS:
        raise UnusableSound(_TOO_LONG)
    return seconds


def _packet_seconds(container: "InputContainer") -> float:
    seconds = 0.0
    for packet in container.demux(audio=0):
        seconds += float((packet.duration or 0) * (packet.time_base or 0))
        if seconds > MAX_SECONDS:
            break
    return seconds


def decode(file: BinaryIO) -> Samples:
    """Mono samples at RATE."""
    mixed, first, count = [], [], 0
    with _opened(file) as container:
        for frame in _resampled(container):
            channels = np.nan_to_num(frame.to_ndarray().reshape(frame.samples, -1), posinf=0, neginf=0)
            mixed.append(channels.mean(axis=1))
            first.append(channels[:, 0].copy())
            count += frame.samples
            if count > MAX_SECONDS * RATE:
                raise UnusableSound(_TOO_LONG)
    if not count:
        raise UnusableSound("holds no sound")
    mix, alone = np.concatenate(mixed), np.concatenate(first)
    # Channels that are wired in opposite phase cancel out.
    return np.asarray(alone if mix.std() < 0.1 * alone.std() else mix, np.float32)


def _resampled(container: "InputContainer") -> Iterator["AudioFrame"]:
    import av

    # Takes that were joined end to end need not share a rate, and a resampler accepts only one.
    for _, frames in groupby(
        _frames(container), lambda each: (each.rate, each.layout.name, each.format.name)
    ):
        resampler = av.AudioResampler("flt", rate=RATE)
        for frame in frames:
            frame.pts = None
            yield from resampler.resample(frame)
        yield from resampler.resample(None)


def _frames(container: "InputContainer") -> Iterator["AudioFrame"]:
    import av

    stream = container.streams.audio[0]
    for packet in container.demux(stream):
        try:
            yield from stream.decode(packet)
        except av.InvalidDataError:
            if not bytes(packet).startswith((b"ID3", b"TAG")):  # The tags of a take that was joined on.
                raise


@contextmanager
def _opened(file: BinaryIO) -> Iterator["InputContainer"]:
    import av

    refusal = UnusableSound(
        "is damaged, or is not WAV, FLAC, MP3 or M4A sound. Export it again as one of those"
    )
    if not file.read(1):
        raise UnusableSound("is empty")
    file.seek(0)
    # PyAV 18 fails on a tag that is not UTF-8 unless told otherwise, and 19 has no such argument.
    lenient: dict[str, Any] = {"metadata_errors": "ignore"} if av.__version__.startswith("18.") else {}
    try:
        with av.open(file, "r", container_options=_ONLY_THIS_FILE, **lenient) as container:
            if not container.streams.audio or container.streams.audio[0].codec_context is None:
                raise refusal
            yield container
    except (av.FFmpegError, ValueError, OSError):
        raise refusal from None
