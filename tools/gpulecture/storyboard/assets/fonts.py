"""Reads the font files that a theme names."""

from hashlib import sha256
from pathlib import Path
from typing import get_args

from gpulecture.storyboard.assets.project_files import project_file
from gpulecture.storyboard.yaml.nodes import Value
from gpulecture.storyboard.yaml.reader import Reader
from gpuscenes.theme import Face, FontFile

MAX_FONT_BYTES = 20_000_000


def read_fonts(reader: Reader, listed: Value | None, project: Path) -> dict[str, FontFile]:
    """By face. The regular font also stands in for a bold one, so that the two match."""
    fonts = {}
    for face, value in reader.table(listed, "`fonts`", get_args(Face)).items():
        path = project_file(reader, value, "font", project, MAX_FONT_BYTES)
        if path is None:
            continue
        from gpuscenes.fonts import is_usable

        content = path.read_bytes()
        font = FontFile(sha256(content).hexdigest(), content)
        if is_usable(font):
            fonts[face] = font
        else:
            mend = "Name a TrueType or OpenType file (.ttf, .otf) with Latin letters and digits."
            cause = "is a web font" if content.startswith(b"wOF") else "cannot be read as a font"
            reader.error(value.place, f"`{path.name}` {cause}. {mend}")
    return ({"bold": fonts["regular"]} if "regular" in fonts else {}) | fonts
