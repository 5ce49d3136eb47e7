"""The text files beside the video: captions, the chapter list and the manifest."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from gpulecture.jobs.code_digests import module_code
from gpulecture.problems import Place, Problem
from gpulecture.render.manifest import Manifest
from gpulecture.render.outputs import MANIFEST, Outputs
from gpulecture.render.timeline import TimedChapter
from gpulecture.render.youtube import chapter_list
from gpumodel.digest import digest

_CHAPTER_LIST = "chapters.txt"


def stage_documents(manifest: Manifest, chapters: Sequence[TimedChapter], outputs: Outputs) -> list[Problem]:
    """Stages those that are out of date, and returns any warnings."""
    _stage_captions(manifest, chapters, outputs)
    listing, warning = chapter_list(manifest)
    texts = {
        _CHAPTER_LIST: listing,
        MANIFEST: json.dumps(asdict(manifest), indent=2, ensure_ascii=False) + "\n",
    }
    for name, text in texts.items():
        if not outputs.is_current(name, digest(text)):
            outputs.stage(name, digest(text)).write_bytes(text.encode())
    return [Problem(Place(str(outputs.folder / _CHAPTER_LIST)), warning, "warning")] if warning else []


def _stage_captions(manifest: Manifest, chapters: Sequence[TimedChapter], outputs: Outputs) -> None:
    beats = [
        (listed.start_frame / manifest.fps + beat.speech_start, beat.narration)
        for entry, chapter in zip(manifest.chapters, chapters, strict=True)
        for listed, beat in zip(entry.beats, chapter.beats, strict=True)
    ]
    seconds = manifest.frames / manifest.fps
    # Dividing a long lecture into cues takes seconds, so the recipe comes from their input.
    recipe = digest(repr(beats), seconds, module_code("gpulecture.speech.captions"))
    if outputs.is_current("lecture.srt", recipe) and outputs.is_current("lecture.vtt", recipe):
        return
    from gpulecture.speech.captions import make_cues, to_srt, to_vtt

    cues = make_cues(beats, seconds)
    outputs.stage("lecture.srt", recipe).write_bytes(to_srt(cues).encode())
    outputs.stage("lecture.vtt", recipe).write_bytes(to_vtt(cues).encode())
