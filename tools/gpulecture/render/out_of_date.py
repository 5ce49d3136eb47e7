"""OUT-OF-DATE.txt, which names what in the output folder is older than the rest."""

from collections.abc import Iterable
from contextlib import suppress

from gpulecture.problems import Place, Problem
from gpulecture.render.outputs import MANIFEST, VIDEO, Outputs

NOTE = "OUT-OF-DATE.txt"
_LECTURE = (
    f"{VIDEO}, its captions and {MANIFEST} are out of date until the next render without `--chapter`. "
    "These files are newer:"
)
_EXPORTS = "These come from an earlier render, and are out of date until the next `gpulecture export`:"


def newer_chapters(outputs: Outputs) -> set[str]:
    """The chapter files that the note says are newer than the whole lecture."""
    return {line for line in _our_lines(outputs) if line.startswith("chapters/")}


def update_note(outputs: Outputs, newer: Iterable[str]) -> list[Problem]:
    """Writes or removes the note, and returns what it says as warnings."""
    path = outputs.folder / NOTE
    listed = {_LECTURE: sorted(newer), _EXPORTS: outputs.older_exports()}
    listed = {heading: names for heading, names in listed.items() if names}
    lines = [line for heading, names in listed.items() for line in (heading, *names)]
    warnings = [
        Problem(Place(str(path)), f"{heading} {', '.join(names)}", "warning")
        for heading, names in listed.items()
    ]
    if lines == (earlier := _our_lines(outputs)):
        return warnings
    if earlier:
        path.unlink()
    elif path.exists():
        warnings.append(outputs.set_aside(NOTE))
    if lines:
        path.write_text("\n".join([*lines, ""]), "utf-8")
    return warnings


def _our_lines(outputs: Outputs) -> list[str]:
    """A file of this name that the user wrote has none."""
    with suppress(FileNotFoundError):
        text = (outputs.folder / NOTE).read_text("utf-8", "replace")
        if text.startswith((_LECTURE, _EXPORTS)):
            return text.splitlines()
    return []
