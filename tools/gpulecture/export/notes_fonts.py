"""Which fonts the handout needs for its words, and which characters none of them has."""

from collections.abc import Sequence
from pathlib import Path

import typst

from gpuscenes.fonts import font_path

# Unicode promises never to assign it, so every font draws it as it draws what it lacks.
_NO_CHARACTER = "\U0010ffff"
_PAGE_EACH = b"""
#set text(font: "Inter")
#for character in sys.inputs.characters.codepoints() { page(width: 3em, height: 3em, margin: 0pt, character) }
"""


def choose_fonts(text: str, own: Path) -> tuple[typst.Fonts, list[str]]:
    """The fonts, and the characters that they lack. `own` is a folder of the theme's.

    The machine's fonts are used only where no other will do, so most handouts are the same everywhere.
    """
    characters = sorted(character for character in set(text) if not character.isascii())
    folders = [str(folder) for folder in (font_path("regular").parent, own)]
    for system in (False, True):
        fonts = typst.Fonts(include_system_fonts=system, font_paths=folders)
        if not (characters := _missing(characters, fonts)):
            break
    return fonts, characters


def _missing(characters: Sequence[str], fonts: typst.Fonts) -> list[str]:
    if not characters:
        return []
    inputs = {"characters": "".join([_NO_CHARACTER, *characters])}
    box, *pages = typst.compile(_PAGE_EACH, format="svg", font_paths=fonts, sys_inputs=inputs)
    return [character for character, page in zip(characters, pages, strict=True) if page == box]
