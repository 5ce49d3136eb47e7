"""How much bare background is off the theme's colour in each beat's finished frame, at 1080p30.

python benchmarks/stains.py STORYBOARD [CHAPTER]... [--stock]
"""

import argparse
import tempfile
from itertools import islice
from pathlib import Path

import av
import cv2
import numpy as np
from measures import HD, Tap

from gpulecture.render.timeline import estimate_chapter
from gpulecture.storyboard.loading import load_script
from gpuscenes.chapter.clips import scene_class, survey
from gpuscenes.engine.encoders import FastEncoder, open_mp4
from gpuscenes.engine.recording import draw_frames, record
from gpuscenes.engine.regions import Pixels
from gpuscenes.spec import ChapterSpec, Take
from gpuscenes.theme import rgb

# A block of colour samples spans 8 pixels, so nearer than this an error belongs to the shape's own edge.
MARGIN = 8
# BT.709 in limited range. FFmpeg's quick conversion rounds down, by a level even on a perfect picture.
YUV_TO_RGB = np.array([[1, 0, 1.5748], [1, -0.1873, -0.4681], [1, 1.8556, 0]]) * 255 / [219, 224, 224]


def stained_share(spec: ChapterSpec, take: Take, path: Path) -> float:
    """Draws the beat into `path`."""
    background = np.rint(255 * np.array(rgb(spec.theme.background)))
    finished = take.timing.frames - take.timing.fade_out - 1
    drawn: list[Pixels] = []
    frames = 0

    def look(pixels: Pixels, count: int) -> None:
        nonlocal frames
        if frames <= finished < frames + count:
            drawn.append(pixels[..., :3].copy())
        frames += count

    with open_mp4(path) as container:
        encoder = FastEncoder(container, HD)
        draw_frames(scene_class(spec, [take]), Tap(encoder, look), HD, "fast")
        encoder.finish()
    with av.open(str(path)) as clip:
        yuv = next(islice(clip.decode(video=0), finished, None)).to_ndarray(format="yuv444p")
    empty = (drawn[0] == background).all(axis=2).astype(np.uint8)
    bare = cv2.erode(empty, np.ones((2 * MARGIN + 1,) * 2, np.uint8)) > 0
    shown = np.rint((yuv[:, bare].T - np.array([16, 128, 128])) @ YUV_TO_RGB.T).clip(0, 255)
    return float((np.abs(shown - background) > 1).any(axis=1).mean()) if bare.any() else 0.0


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures stains on the background of finished frames.")
    parser.add_argument("storyboard", type=Path)
    parser.add_argument("chapters", nargs="*", metavar="CHAPTER", help="default: all")
    parser.add_argument("--stock", action="store_true", help="compare sizes with stock's, which is slow")
    arguments = parser.parse_args()
    script = load_script(arguments.storyboard, chapters=arguments.chapters)
    print("| Chapter | Beat | Stained | kB | Stock's kB |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "clip.mp4")
        for chapter in script.chapters:
            for beat in estimate_chapter(script, chapter, survey(chapter.spec), HD.fps).beats:
                share = stained_share(chapter.spec, beat.take, path)
                size, stock = path.stat().st_size // 1000, ""
                if arguments.stock:
                    record(scene_class(chapter.spec, [beat.take]), path, HD, "stock")
                    stock = str(path.stat().st_size // 1000)
                print(f"| {chapter.id} | {beat.take.beat + 1} | {share:.3%} | {size} | {stock} |", flush=True)


if __name__ == "__main__":
    main()
