"""Finds a file of a project: one that a storyboard names, such as a font, or one with a set name."""

import os
from pathlib import Path

from gpulecture.problems import Place
from gpulecture.storyboard.files_read import note_read
from gpulecture.storyboard.paths import child, is_inside, names_in, packaged_storyboard, shown, yaml_namesakes
from gpulecture.storyboard.yaml.nodes import Value
from gpulecture.storyboard.yaml.reader import Reader
from gpumodel.errors import suggestion


def project_file(reader: Reader, value: Value | None, what: str, project: Path, limit: int) -> Path | None:
    """An ordinary file in the project, of at most `limit` bytes. `what` is a noun such as "font"."""
    scalar = reader.scalar(value, f"The {what}")
    if scalar is None:
        return None
    written, path = scalar.text, project
    for part in Path(written.replace("\\", "/")).parts:
        path = child(path, part) if is_inside(path, project) else path / part
    if not is_inside(path, project):
        fault = f"`{written}` leads outside the storyboard's folder. Copy the file into it."
    elif not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for an overlong name.)
        names = [name for name in names_in(path.parent) if name != path.name]
        hint = suggestion(path.name, names) if names else ""
        hint = hint if hint.startswith("Did") else "Give its path from the storyboard's folder."
        fault = f"There is no {what} file `{written}`. {hint}"
    elif not os.access(path, os.R_OK):
        fault = f"There is no permission to read `{written}`."
    elif path.stat().st_size > limit:
        fault = f"A {what} file may have at most {limit:,} bytes, and `{written}` has more."
    else:
        note_read(path)
        return path.absolute()
    reader.error(scalar.place, fault)
    return None


def home_of(value: Value, project: Path) -> Path:
    """Where a value's files are looked for: a packaged chapter's lie beside the packaged storyboard."""
    packaged = packaged_storyboard()
    is_packaged = is_inside(Path(value.place.file), packaged) and not is_inside(project, packaged)
    return packaged if is_packaged else project


def yaml_file(reader: Reader, project: Path, name: str) -> Path | None:
    """The file that is read for its name alone, such as `themes/dark`, if the project has it."""
    found = yaml_namesakes(project, name)
    for other in found[1:]:
        message = f"`{found[0].name}` beside it has the same name, and only one can be read. Remove one."
        reader.error(Place(shown(other)), message)
    return found[0] if found else None
