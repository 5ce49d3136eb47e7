"""`join: true`: a chapter opens on the picture that the one before it left."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from gpulecture.storyboard.script import Chapter
from gpuscenes.chapter.registry import scene_kind
from gpuscenes.kind import PlainKind


def joined(chapters: Sequence[Chapter], joining: Collection[str]) -> tuple[Chapter, ...]:
    """`joining` holds the ids of those that ask. One whose neighbour is not being played opens by itself."""
    result = list(chapters)
    for index in range(1, len(chapters)):
        earlier, chapter = chapters[index - 1], chapters[index]
        staged = not any(isinstance(scene_kind(each.spec.kind), PlainKind) for each in (earlier, chapter))
        if (
            staged
            and chapter.id in joining
            and earlier.number + 1 == chapter.number
            and chapter.spec.steps[0]
        ):
            before = result[index - 1]
            result[index - 1] = replace(before, spec=replace(before.spec, hands_over=True))
            result[index] = replace(
                chapter, spec=replace(chapter.spec, follows=replace(earlier.spec, title=""))
            )
    return tuple(result)
