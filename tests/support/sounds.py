"""Stand-ins for a creator's recordings: bursts of a voice-like tone at known times."""

import wave

import av
import numpy as np

CODECS = {".flac": "flac", ".mp3": "libmp3lame", ".m4a": "aac", ".aac": "aac"}


def bursts(spans, seconds, rate=16_000, gain=0.2, noise=0.0):
    time = np.arange(round(seconds * rate)) / rate
    tone = sum(np.sin(2 * np.pi * 170 * n * time) / n for n in range(1, 9)) / 2
    sounding = sum((start <= time) & (time < end) for start, end in spans)
    return gain * (tone * sounding + noise * np.random.default_rng(0).standard_normal(len(time)))


def write_sound(path, samples, rate=16_000):
    """`samples` has one column for each channel, or is mono. The suffix picks the format."""
    path.parent.mkdir(parents=True, exist_ok=True)
    columns = (np.asarray(samples).reshape(len(samples), -1) * 32767).round().astype("<i2")
    channels = columns.shape[1]
    if path.suffix not in CODECS:
        with wave.open(str(path), "wb") as file:
            file.setparams((channels, 2, rate, 0, "NONE", ""))
            file.writeframes(columns.tobytes())
        return path
    layout = {1: "mono", 2: "stereo", 6: "5.1", 8: "7.1"}[channels]
    with av.open(f"file:{path}", "w") as container:
        # PyAV 19's default AAC coder can stall on these tones.
        options = {"aac_coder": "fast"} if path.suffix == ".aac" else {}
        stream = container.add_stream(CODECS[path.suffix], rate=rate, layout=layout, options=options)
        frame = av.AudioFrame.from_ndarray(columns.reshape(1, -1), format="s16", layout=layout)
        frame.sample_rate = rate
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return path
