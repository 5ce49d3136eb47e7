"""A beat's `recording:`, and the words that `recorded:` says are in it."""

import json
from pathlib import Path

from gpulecture.problems import Problem
from gpulecture.speech.sameness import same_words
from gpulecture.speech.sound_files import MAX_BYTES, UnusableSound, stated_seconds
from gpulecture.storyboard.assets.project_files import project_file
from gpulecture.storyboard.script import Beat, Recording
from gpulecture.storyboard.yaml.nodes import Value
from gpulecture.storyboard.yaml.reader import Reader


def read_recording(
    reader: Reader, fields: dict[str, Value], text: str | None, project: Path, spoken: str | None = None
) -> Recording | None:
    """`text` is the beat's words, where they are known. A recording may hold those, or `spoken`."""
    if "recording" not in fields:
        if "recorded" in fields:
            message = "`recorded` gives a recording's words, but this beat has none. Add `recording: FILE`."
            reader.error(fields["recorded"].place, message)
        return None
    place = fields["recording"].place
    words = reader.prose(fields.get("recorded"), "`recorded`")
    if "recorded" not in fields:
        line = _recorded_line(spoken or text or "The words, with their figures filled in.")
        message = "Say which words this recording holds, so that an edit cannot leave it behind unnoticed."
        reader.error(place, f"{message} Add:\n    {line}")
    elif words is not None and "${" in words.text and "${" not in (text or ""):
        message = "`recorded` is not a template. Write the number that was read aloud."
        reader.error(words.place, message)
    if text is None:  # A beat that does not play needs no file.
        return None
    path = project_file(reader, fields["recording"], "recording", project, MAX_BYTES)
    if path is None:
        return None
    name = path.relative_to(project.absolute()).as_posix()
    try:
        seconds = stated_seconds(path)
    except UnusableSound as error:
        reader.error(place, f"`{name}` {error}.")
        return None
    if words is None:
        return None
    heard = " ".join(words.text.split())
    stale = not any(same_words(heard, wording) for wording in (text, spoken) if wording)
    return Recording(name, path, seconds, heard, stale=stale, place=place)


def stale_recording(beat: Beat) -> list[Problem]:
    """Kept apart from a script's problems: the script must still print, to be read again."""
    if beat.recording is None or not beat.recording.stale:
        return []
    message = (
        f"The recording `{beat.recording.name}` is stale: the beat's words have changed.\n"
        f'    It says: "{beat.recording.words}"\n'
        f"    Record the new words, then write:\n    {_recorded_line(beat.spoken or beat.text)}"
    )
    return [Problem(beat.recording.place, message)]


def _recorded_line(text: str) -> str:
    return f"recorded: {json.dumps(' '.join(text.split()), ensure_ascii=False)}"
