"""Jobs that take stills and clips out of a video. They seek, and decode only what a still needs."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gpulecture.render.joining import open_video

if TYPE_CHECKING:
    from av import AudioStream, Packet, VideoStream
    from av.container import InputContainer
    from PIL.Image import Image

STILL_WIDTH = 1280
# An AAC packet is decoded with the help of the one before it.
_RUN_UP_SAMPLES = 2048


@dataclass(frozen=True)
class StillsJob:
    """Writes a folder with `<frame>.jpg` for each frame, no wider than `width`."""

    video: Path
    fps: int
    frames: tuple[int, ...]
    width: int = STILL_WIDTH

    library = None

    @property
    def cost(self) -> float:
        return 0.1 * len(self.frames)

    def run(self, target: Path) -> None:
        target.mkdir()
        with open_video(self.video) as source:
            for frame in self.frames:
                save_jpeg(_picture(source, frame, self.fps, self.width), target / f"{frame}.jpg")


@dataclass(frozen=True)
class ClipsJob:
    """Writes a folder with `<start>.mp4` for each start and length in frames. Each starts on a keyframe."""

    video: Path
    fps: int
    spans: tuple[tuple[int, int], ...]

    library = None

    @property
    def cost(self) -> float:
        return 0.05 * len(self.spans)

    def run(self, target: Path) -> None:
        import av

        target.mkdir()
        options = {"movflags": "+faststart", "movie_timescale": "48000", "fflags": "+bitexact"}
        with open_video(self.video) as pictures, open_video(self.video) as sound:
            for start, frames in self.spans:
                with av.open(f"file:{target / f'{start}.mp4'}", "w", container_options=options) as clip:
                    video = clip.add_stream_from_template(pictures.streams.video[0], opaque=True)
                    audio = clip.add_stream_from_template(sound.streams.audio[0], opaque=True)
                    streams = (
                        _pictures(pictures, video, Fraction(start, self.fps), frames),
                        _sounds(sound, audio, Fraction(start, self.fps), Fraction(frames, self.fps)),
                    )
                    for _, packet in heapq.merge(*streams, key=lambda timed: timed[0]):
                        clip.mux_one(packet)


def save_jpeg(picture: "Image", path: Path) -> None:
    """Colour keeps its full resolution, or thin coloured text would smear."""
    picture.save(path, "JPEG", quality=86, subsampling=0)


def _packets_from(source: "InputContainer", seconds: Fraction) -> Iterator[tuple[int, "Packet[Any]"]]:
    """The video's packets from the last keyframe up to then, each beside that moment in ticks."""
    stream = source.streams.video[0]
    assert stream.time_base is not None
    origin = round(seconds / stream.time_base)
    source.seek(origin, stream=stream)
    return ((origin, packet) for packet in source.demux(stream))


def _picture(source: "InputContainer", index: int, fps: int, width: int) -> "Image":
    from av.video.reformatter import ColorRange, Colorspace
    from PIL import Image

    for origin, packet in _packets_from(source, Fraction(index, fps)):
        for frame in packet.decode():
            if frame.pts >= origin:
                colors = frame.reformat(
                    format="rgb24", src_colorspace=Colorspace.ITU709, src_color_range=ColorRange.MPEG
                )
                picture = Image.fromarray(colors.to_ndarray())
                picture.thumbnail((width, width), Image.Resampling.LANCZOS)
                return picture
    raise ValueError(f"the video has no frame {index}")


def _pictures(
    source: "InputContainer", stream: "VideoStream", start: Fraction, frames: int
) -> Iterator[tuple[float, "Packet[Any]"]]:
    later = (
        (origin, packet)
        for origin, packet in _packets_from(source, start)
        if packet.pts is not None and packet.pts >= origin
    )
    for origin, packet in islice(later, frames):
        yield _moved(packet, origin, stream)


def _sounds(
    source: "InputContainer", stream: "AudioStream", start: Fraction, length: Fraction
) -> Iterator[tuple[float, "Packet[Any]"]]:
    """Packets from before the start get negative times, so players decode them and play none of them."""
    track = source.streams.audio[0]
    origin, end = round(start * track.rate), round((start + length) * track.rate)
    source.seek(origin - _RUN_UP_SAMPLES, stream=track)
    for packet in source.demux(track):
        if packet.pts is None or packet.pts >= end:
            return
        if packet.pts > origin - _RUN_UP_SAMPLES:
            packet.duration = min(packet.duration or 0, end - packet.pts)
            yield _moved(packet, origin, stream)


def _moved(packet: "Packet[Any]", origin: int, stream: Any) -> tuple[float, "Packet[Any]"]:
    assert packet.pts is not None and packet.dts is not None
    packet.pts, packet.dts = packet.pts - origin, packet.dts - origin
    seconds = packet.dts * float(packet.time_base)
    packet.stream = stream
    return seconds, packet
