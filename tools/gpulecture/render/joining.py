"""Joins silent clips and a soundtrack into one MP4 file, by copying packets."""

import heapq
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from av import AudioStream, Packet, VideoStream
    from av.container import InputContainer, OutputContainer

# A whole number of ticks for a frame at every quality, and for an audio sample.
_TIMESCALE = 48_000


@dataclass(frozen=True)
class Mark:
    title: str
    start_frame: int
    frames: int


@dataclass(frozen=True)
class JoinJob:
    """`clips` holds each file with its number of frames. One clip is open at a time."""

    clips: tuple[tuple[Path, int], ...]
    soundtrack: Path | None
    fps: int
    title: str
    marks: tuple[Mark, ...] = ()

    library = None

    @property
    def cost(self) -> float:
        return sum(0.02 + frames / 20_000 for _, frames in self.clips)

    def run(self, target: Path) -> None:
        import av

        options = {"movflags": "+faststart", "movie_timescale": str(_TIMESCALE), "fflags": "+bitexact"}
        # Fast-start reopens the file by name, so this cannot be a Python file.
        output = av.open(f"file:{target}", "w", format="mp4", container_options=options)
        try:
            self._fill(output)
        except BaseException:
            with suppress(OSError, av.FFmpegError):
                output.close()
            raise
        output.close()

    def _fill(self, output: "OutputContainer") -> None:
        tick = Fraction(1, self.fps)
        with open_video(self.clips[0][0]) as first:
            video = output.add_stream_from_template(first.streams.video[0], opaque=True)
        video.time_base = Fraction(1, _TIMESCALE)
        output.metadata["title"] = self.title
        output.set_chapters(
            [
                {
                    "id": number,
                    "start": mark.start_frame,
                    "end": mark.start_frame + mark.frames,
                    "time_base": tick,
                    "metadata": {"title": mark.title},
                }
                for number, mark in enumerate(self.marks, 1)
            ]
        )
        if self.soundtrack is None:
            for _, packet in self._pictures(video):
                output.mux_one(packet)
            return
        with open_video(self.soundtrack) as sound:
            audio = output.add_stream_from_template(sound.streams.audio[0], opaque=True)
            streams = self._pictures(video), _sounds(sound, audio)
            for _, packet in heapq.merge(*streams, key=lambda timed: timed[0]):
                output.mux_one(packet)

    def _pictures(self, stream: "VideoStream") -> Iterator[tuple[float, "Packet[Any]"]]:
        """Timestamps are counted in frames, so no rounding adds up."""
        tick = Fraction(1, self.fps)
        origin = 0
        for path, frames in self.clips:
            with open_video(path) as clip:
                source = clip.streams.video[0]
                if source.frames != frames:
                    raise ValueError(f"{path} has {source.frames} frames, and its beat has {frames}")
                assert source.time_base is not None
                frames_per_tick = float(source.time_base / tick)
                for packet in clip.demux(source):
                    if packet.pts is not None and packet.dts is not None:
                        decoded = origin + round(packet.dts * frames_per_tick)
                        packet.pts, packet.dts = origin + round(packet.pts * frames_per_tick), decoded
                        packet.stream, packet.time_base, packet.duration = stream, tick, 1
                        yield decoded / self.fps, packet
            origin += frames


def _sounds(source: "InputContainer", stream: "AudioStream") -> Iterator[tuple[float, "Packet[Any]"]]:
    rate = source.streams.audio[0].rate
    for packet in source.demux(audio=0):
        if packet.dts is not None:
            packet.stream = stream
            yield packet.dts / rate, packet


def open_video(path: Path) -> "InputContainer":
    import av

    return av.open(f"file:{path}", "r", format="mp4")
