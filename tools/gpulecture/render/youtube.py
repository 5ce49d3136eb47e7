"""chapters.txt, for a YouTube description."""

from gpulecture.jobs.progress import clock
from gpulecture.render.manifest import Manifest

_FEWEST = 3
_SHORTEST_SECONDS = 10
_RULES = f"YouTube needs at least {_FEWEST} chapters of at least {_SHORTEST_SECONDS} s each"


def chapter_list(manifest: Manifest) -> tuple[str, str | None]:
    """The text, and a warning if short chapters had to share a line or the rules cannot be met."""
    every = [(each.start_frame // manifest.fps, " ".join(each.title.split())) for each in manifest.chapters]
    end = manifest.frames // manifest.fps
    lines: list[tuple[int, str]] = []
    for start, title in every:
        if lines and min(start - lines[-1][0], end - start) < _SHORTEST_SECONDS:
            lines[-1] = lines[-1][0], f"{lines[-1][1]} / {title}"
        else:
            lines.append((start, title))
    warning = None
    if len(lines) < _FEWEST:
        lines, warning = every, f"{_RULES}, so it will ignore this list."
    elif lines != every:
        warning = f"{_RULES}, so shorter ones share a line with a neighbour."
    return "".join(f"{clock(start)} {title}\n" for start, title in lines), warning
