"""Text by its role, with the theme and the chapter's words bound."""

from collections.abc import Callable

from gpumodel.figure import Operand
from gpumodel.printing import printed
from gpuscenes.fonts import Face, wrapped
from gpuscenes.parts.label import BODY, FIGURE, LARGE, TERM, Label
from gpuscenes.theme import Theme


class TextRoles:
    """A `key` names one of the kind's labels, and `local` fills in its other `${names}`.

    Words wider than `width` are broken into lines.
    """

    def __init__(self, word: Callable[[str, dict[str, object]], str], theme: Theme) -> None:
        self._word, self._theme = word, theme

    def heading(
        self, key: str, color: str | None = None, *, width: float | None = None, **local: object
    ) -> Label:
        """The name of a panel, or of the subject."""
        return self._label(self._word(key, local), color or self._theme.text, TERM, "bold", width)

    def name(
        self, key: str, color: str | None = None, *, width: float | None = None, **local: object
    ) -> Label:
        """The name of one thing in the picture."""
        return self._label(self._word(key, local), color or self._theme.text, LARGE, "regular", width)

    def caption(
        self, key: str, color: str | None = None, *, width: float | None = None, **local: object
    ) -> Label:
        """A remark that need not be read at once."""
        return self._label(self._word(key, local), color or self._theme.secondary, BODY, "regular", width)

    def figure(
        self, key: str, color: str | None = None, *, width: float | None = None, **local: object
    ) -> Label:
        """A number that matters, though less than the hero."""
        return self._label(self._word(key, local), color or self._theme.text, FIGURE, "bold", width)

    def number(
        self, value: Operand, color: str | None = None, unit: str | None = None, digits: int | None = None
    ) -> Label:
        """A value from the scene's data, whose digits keep their places as it counts."""
        return Label(printed(value, unit, digits), color or self._theme.text, LARGE, "bold", tabular=True)

    def _label(self, text: str, color: str, size: float, face: Face, width: float | None) -> Label:
        if width is not None:
            text = "\n".join(wrapped(line, size, width, face) for line in text.split("\n"))
        return Label(text, color, size, face, max_width=width)
