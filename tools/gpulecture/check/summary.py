"""The size and estimated length of a script, in words for the terminal."""

from collections.abc import Sequence

from gpulecture.jobs.progress import clock, counted
from gpulecture.render.timeline import TimedChapter


def summary_line(chapters: Sequence[TimedChapter], fps: int) -> str:
    beats, words, length, speech = _measures(chapters, fps)
    counts = counted(len(chapters), "chapter"), counted(beats, "beat"), counted(words, "word")
    return f"{', '.join(counts)}, about {length}, {speech} speech"


def length_table(chapters: Sequence[TimedChapter], fps: int) -> str:
    rows = [
        ("Chapter", "Beats", "Words", "Length", "Speech"),
        *((timed.chapter.id, *_measures([timed], fps)) for timed in chapters),
    ]
    width = max(len(row[0]) for row in rows)
    return "\n".join(f"{name:<{width}}" + "".join(f"{cell:>8}" for cell in cells) for name, *cells in rows)


def _measures(chapters: Sequence[TimedChapter], fps: int) -> tuple[int, int, str, str]:
    beats = [beat for chapter in chapters for beat in chapter.beats]
    seconds = sum(beat.frames for beat in beats) / fps
    speech = sum(beat.narration.seconds for beat in beats) / seconds if seconds else 0
    return len(beats), sum(len(beat.narration.words) for beat in beats), clock(seconds), f"{speech:.0%}"
