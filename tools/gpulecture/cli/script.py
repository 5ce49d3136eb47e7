"""`gpulecture script`."""

from typing import TYPE_CHECKING, Any

from gpulecture.cli.options import AsJson, Chapters, Gpu, SceneFiles, Settings, Storyboard
from gpulecture.cli.reporting import print_json, problems_json, stop_on_errors

if TYPE_CHECKING:
    from gpulecture.storyboard.script import Script


def script(
    storyboard: Storyboard = None,
    chapter: Chapters = None,
    gpu: Gpu = None,
    settings: Settings = None,
    scene_files: SceneFiles = None,
    as_json: AsJson = False,
) -> None:
    """Print the narration as a numbered reading script, with every number filled in."""
    from gpulecture.storyboard.loading import load_script

    resolved = load_script(storyboard, gpu=gpu, settings=settings or (), chapters=chapter or ())
    stop_on_errors(resolved.problems)
    if as_json:
        print_json(_as_json(resolved))
    else:
        print(_as_text(resolved))


def _as_text(script: "Script") -> str:
    lines = [script.title, *filter(None, [script.presenter])]
    part = ""
    for chapter in script.chapters:
        if chapter.part != part:
            part = chapter.part
            lines += ["", part, "=" * len(part)]
        lines += ["", f"{chapter.number}. {chapter.title}", ""]
        for number, beat in enumerate(chapter.beats, 1):
            lines.append(f"{f'{chapter.number}.{number}':>7}  {beat.text}")
            if (spoken := " ".join((beat.spoken or beat.text).split())) != beat.text:
                lines.append(f"{'':9}[spoken: {spoken}]")
            if recording := beat.recording:
                lines.append(f"{'':9}[{'RECORD AGAIN' if recording.stale else 'recorded'}: {recording.name}]")
    return "\n".join(lines)


def _as_json(script: "Script") -> dict[str, Any]:
    chapters = [
        {
            "number": chapter.number,
            "id": chapter.id,
            "title": chapter.title,
            "part": chapter.part,
            "scene": chapter.spec.kind,
            "beats": [
                {
                    "text": beat.text,
                    "spoken": beat.speech(script.pronunciations).text,
                    "show": beat.step,
                    "hold": beat.hold,
                    "recording": beat.recording
                    and {"file": beat.recording.name, "stale": beat.recording.stale},
                }
                for beat in chapter.beats
            ],
        }
        for chapter in script.chapters
    ]
    return {
        "title": script.title,
        "presenter": script.presenter,
        "reading": [
            {"title": each.title, "author": each.author, "link": each.link} for each in script.reading
        ],
        "chapters": chapters,
        **problems_json(script.problems),
    }
