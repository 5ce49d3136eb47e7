"""Digests in the manifest, by which an export can tell that a render is no longer the storyboard's."""

from pathlib import PurePath

from gpulecture.jobs.code_digests import clip_code
from gpulecture.storyboard.script import Chapter, Script
from gpumodel.digest import digest


def chapter_stamp(chapter: Chapter) -> str:
    """A lab is no part of the video, and the hardware is in `storyboard_stamp`."""
    picture = [value for name, value in vars(chapter.spec).items() if name != "model"]
    picture += [chapter.part] if chapter.part else []
    beats = [
        (beat.text, beat.cue, beat.what_if, [quote.expression for quote in beat.quotes])
        + ((beat.spoken, beat.hold) if beat.spoken or beat.hold else ())
        for beat in chapter.beats
    ]
    return digest(picture, beats, [beat.recording and beat.recording.content for beat in chapter.beats])


def storyboard_stamp(script: Script) -> str:
    """All that the chapters share. The hardware's `repr` holds its sources, which its digest does not."""
    return digest(
        (
            script.title,
            script.presenter,
            script.reading,
            PurePath(script.voice).name,
            script.pace,
            script.pause,
        ),
        sorted(script.pronunciations.items()),
        repr(sorted(script.chapters[0].spec.model.entries.items())),
        *sorted(script.chapters[0].spec.model.definitions.items()),
    )


def drawing_stamp(script: Script) -> str:
    return digest([clip_code(chapter.spec.kind) for chapter in script.chapters])
