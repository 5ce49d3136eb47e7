"""Reads a theme. A storyboard's own `themes/NAME.yaml` gives only what it changes."""

import dataclasses
import re
from pathlib import Path

from gpulecture.storyboard.assets.fonts import read_fonts
from gpulecture.storyboard.assets.project_files import yaml_file
from gpulecture.storyboard.paths import packaged_storyboard, yaml_files
from gpulecture.storyboard.yaml.nodes import Value
from gpulecture.storyboard.yaml.reader import Reader
from gpuscenes.theme import FontFile, Theme

DEFAULT_THEME = "dark"
_ROLES = tuple(field.name for field in dataclasses.fields(Theme) if field.name != "fonts")


def read_theme(reader: Reader, named: Value | None = None, project: Path | None = None) -> Theme:
    """The theme that a `theme:` value names, or the default one."""
    packaged = packaged_storyboard()
    folders = dict.fromkeys([packaged, project or packaged])
    names = {path.stem for folder in folders for path in yaml_files(folder, "themes")}
    name = reader.choice(named, "theme", names) or DEFAULT_THEME
    layers = [(packaged / "themes" / f"{DEFAULT_THEME}.yaml", packaged)]
    layers += [(path, folder) for folder in folders if (path := yaml_file(reader, folder, f"themes/{name}"))]
    colors: dict[str, str] = {}
    fonts: dict[str, FontFile] = {}
    for path, folder in dict.fromkeys(layers):
        document = reader.file(path, None if folder == packaged else folder)
        fields = reader.table(document, "a theme", ("format", "colors", "fonts"))
        reader.format(fields.get("format"))
        colors |= _colors(reader, fields.get("colors"))
        fonts |= read_fonts(reader, fields.get("fonts"), folder)
    if len(colors) < len(_ROLES):
        reader.raise_errors()
    return Theme(**colors, fonts=fonts)


def _colors(reader: Reader, listed: Value | None) -> dict[str, str]:
    colors = {}
    for role, value in reader.table(listed, "`colors`", _ROLES).items():
        text = scalar.text if (scalar := reader.scalar(value, f"`{role}`")) else ""
        if found := re.fullmatch(r"#?([0-9A-F]{6})|#([0-9A-F]{3})", text.upper()):
            colors[role] = "#" + (found[1] or "".join(digit * 2 for digit in found[2]))
        elif text:
            reader.error(value.place, f'`{text}` is not a colour. Write six hex digits, like "#76B900".')
    return colors
