"""The documented plain `manim` command."""

import subprocess
import sys

from gpulecture import __file__ as package_file
from support.videos import frame_hashes

ENTRY = package_file.replace("__init__.py", "manim_entry.py")


def test_manim_draws_a_chapter_as_long_as_ours(project):
    chosen = {"GPULECTURE_STORYBOARD": "talk.yaml", "GPULECTURE_CHAPTER": "bars"}
    result = subprocess.run(
        [sys.executable, "-m", "manim", "render", "-ql", "--disable_caching", "--silent", ENTRY],
        cwd=project.folder,
        env=project.environment | chosen,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    frames = frame_hashes(project.folder / "media/videos/manim_entry/480p15/Chapter.mp4")
    assert len(frames) == project.manifest["chapters"][0]["frames"]
    assert len(set(frames)) > 10
