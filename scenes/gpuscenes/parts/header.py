"""The strip above every picture: the title, the what-if badge, and a note such as "schematic"."""

from manim import VGroup

from gpuscenes.geometry import CONTENT, Box
from gpuscenes.parts.label import SMALLEST, Label
from gpuscenes.parts.paint import box_of, layer
from gpuscenes.parts.shapes import rect
from gpuscenes.theme import Theme

HEADER_LAYER = 100

_BASELINE, _NOTE_BASELINE = 96, 136
_TITLE_SIZE = 42
_TITLE_WIDTH = 1000


def title_label(title: str, theme: Theme) -> Label:
    label = Label(title, theme.text, _TITLE_SIZE, "bold", max_width=_TITLE_WIDTH)
    return layer(label.on_baseline((CONTENT.left, _BASELINE)), HEADER_LAYER)


def note_label(note: str, theme: Theme) -> Label:
    return layer(
        Label(note, theme.secondary, SMALLEST).on_baseline((CONTENT.left, _NOTE_BASELINE)), HEADER_LAYER
    )


def what_if_badge(title: Label, theme: Theme) -> VGroup:
    left = box_of(title).right + 28 if len(title.points) else CONTENT.left
    pill = rect(Box(left, _BASELINE - 36, 124, 40), theme.text, radius=20)
    return layer(
        VGroup(pill, Label("what if", theme.background, SMALLEST, "bold").inside(pill)), HEADER_LAYER
    )
