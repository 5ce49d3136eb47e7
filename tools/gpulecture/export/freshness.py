"""Reads a render's manifest, and refuses one that the storyboard has left behind."""

from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from gpulecture.problems import InputError, Place, Problem
from gpulecture.render.manifest import Manifest
from gpulecture.render.outputs import MANIFEST, VIDEO, Outputs
from gpulecture.render.stamps import chapter_stamp, drawing_stamp, storyboard_stamp
from gpulecture.storyboard.script import Script

_NEEDED = (VIDEO, "lecture.vtt", "lecture.srt")
_MOST_NAMED = 3


def require_render(folder: Path, command: str) -> None:
    """`command` is the one that would render this storyboard here."""
    if not (folder / MANIFEST).is_file():
        message = f"There is no render of the whole lecture here. Run `{command}` first."
        raise InputError(Problem(Place(str(folder)), message))


def current_manifest(script: Script, outputs: Outputs, command: str) -> tuple[Manifest, list[Problem]]:
    """The manifest, and any warning."""
    place = Place(str(outputs.folder))
    try:
        manifest = TypeAdapter(Manifest).validate_json((outputs.folder / MANIFEST).read_bytes())
    except ValidationError as error:
        message = f"{MANIFEST} is damaged, or from another version of gpulecture. Run `{command}` first."
        raise InputError(Problem(place, message)) from error
    command += f" --quality {manifest.quality}" * (manifest.quality != "hd")
    command += " --voice none" * (manifest.voice == "none" and script.voice != "none")
    if fault := _damage(outputs) or _difference(script, manifest):
        raise InputError(Problem(place, f"{fault} Run `{command}` first."))
    if manifest.drawing_stamp == drawing_stamp(script):
        return manifest, []
    message = f"The scenes' code has changed since this render. To use the new pictures, run `{command}`."
    return manifest, [Problem(place, message, "warning")]


def _damage(outputs: Outputs) -> str | None:
    """Captions may have been corrected since, and are taken as they are."""
    if missing := [name for name in _NEEDED if not (outputs.folder / name).is_file()]:
        return f"This render lacks {', '.join(missing)}."
    altered = [name for name in (VIDEO, MANIFEST) if outputs.is_altered(name)]
    return f"{altered[0]} has been altered since it was rendered." if altered else None


def _difference(script: Script, manifest: Manifest) -> str | None:
    stale = "This render is out of date:"
    if (gpu := script.chapters[0].spec.model.gpu.name) != manifest.gpu:
        return f"This render is of the {manifest.gpu}, not the {gpu}."
    if manifest.storyboard_stamp != storyboard_stamp(script):
        return f"{stale} the storyboard's settings, the hardware or `--set` have changed."
    if [chapter.id for chapter in script.chapters] != [chapter.id for chapter in manifest.chapters]:
        return f"{stale} the list of chapters has changed."
    changed = [
        f"`{chapter.id}`"
        for chapter, listed in zip(script.chapters, manifest.chapters, strict=True)
        if chapter_stamp(chapter) != listed.stamp
    ]
    more = f" and {len(changed) - _MOST_NAMED} more" * (len(changed) > _MOST_NAMED)
    return (
        f"{stale} the storyboard has changed in {', '.join(changed[:_MOST_NAMED])}{more}."
        if changed
        else None
    )
