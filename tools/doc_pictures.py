"""Draws the small pictures of the docs: one for each example in widgets.md, and one for each scene kind.

tools/run python tools/doc_pictures.py
"""

import re
import tempfile
import textwrap
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from gpulecture.storyboard.kinds import load_scene_files
from gpulecture.storyboard.samples import sample_script
from gpuscenes.chapter.registry import packaged_kinds
from gpuscenes.chapter.stills import settled_frames
from gpuscenes.quality import Quality
from gpuscenes.spec import ChapterSpec

DOCS = Path(__file__).parents[1] / "docs"
SMALL = Quality(480, 270, 1)
_KIND = """
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step
from gpuscenes.kit import *

KIND = SceneKind("An example.", Parameters, SceneData, (Step("example", "It plays."),))

class Drawing(Stage):
    def example(self):
"""


def widget_examples() -> Iterator[tuple[str, ChapterSpec]]:
    """Each example's picture name, and a chapter that plays it. It works until the next is asked for."""
    page = (DOCS / "widgets.md").read_text("utf-8")
    for name, code in re.findall(r"pictures/([\w-]+)\.webp\)\n\n```python\n(.*?)```", page, re.DOTALL):
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, f"{name}_example.py")
            file.write_text(_KIND + textwrap.indent(code, " " * 8), "utf-8")
            load_scene_files([file])
        yield name, sample_script([f"{name}-example"], gpu=None, settings=()).chapters[0].spec
    load_scene_files([])


def save(spec: ChapterSpec, path: Path) -> None:
    """Of all the steps' finished frames, the one with the most colour in it."""
    frames = settled_frames(spec, dict.fromkeys(range(len(spec.steps)), False), SMALL)
    best = max(frames, key=lambda frame: float((frame.max(axis=2) > 110).mean() * frame.std()))
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(best[SMALL.height // 7 : -SMALL.height // 10]).save(path, quality=70, method=6)


def main() -> None:
    for name, spec in widget_examples():
        save(spec, DOCS / "pictures" / f"{name}.webp")
    for kind in packaged_kinds():
        save(
            sample_script([kind], gpu=None, settings=()).chapters[0].spec,
            DOCS / "pictures/kinds" / f"{kind}.webp",
        )


if __name__ == "__main__":
    main()
