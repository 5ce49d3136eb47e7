"""One changed number reaches the picture, the captions and the voice."""

import numpy as np

from support.projects import Project
from support.videos import frame_at, sound

ROOFLINE = """
title: Roofline
chapters:
  - id: roofline
    title: Which limit comes first?
    scene: roofline
    beats:
      - say: It delivers ${gpu.memory.bandwidth}.
        show: memory_roof
"""


def test_setting_the_bandwidth(tmp_path, packages):
    project = Project(tmp_path, packages).write(ROOFLINE)
    slopes, captions, voices = [], [], []
    for flags in ((), ("--set", "gpu.memory.bandwidth=4.8 TB/s")):
        project.render("--voice", "en_US-ljspeech-medium", *flags)
        video = project.out / "lecture.mp4"
        red, _, blue = frame_at(video, project.manifest["frames"] - 8).astype(int).transpose(2, 0, 1)
        slopes.append((blue - red > 80)[len(red) * 2 // 5 :])  # Below the machine, which does not move.
        captions.append((project.out / "lecture.srt").read_text("utf-8"))
        voices.append(sound(video)[0])
    assert "3.35 TB/s" in captions[0]
    assert "4.8 TB/s" in captions[1]
    assert min(slope.sum() for slope in slopes) > 300
    assert (slopes[0] & slopes[1]).sum() < 0.5 * slopes[0].sum()
    # "Three point three five" takes longer to say than "four point eight".
    real, faster = (np.ptp(np.flatnonzero(np.abs(samples) > 0.02)) / 48_000 for samples in voices)
    assert real > faster + 0.1
