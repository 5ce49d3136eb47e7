"""Fills the site's HTML templates. Everything put into them is escaped."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gpulecture.export.context import ASSETS, ExportContext
from gpulecture.render.figure_notes import FigureNote

_PUNCTUATION = ".,;:!?)”’"


@dataclass(frozen=True)
class Quoted:
    """A figure in a text. A line may break after a button, so `punctuation` has to be tied to it."""

    text: str
    number: int
    punctuation: str


class Popovers:
    """Numbers a page's figures, so that one quoted many times is explained once."""

    def __init__(self) -> None:
        self.numbers: dict[FigureNote, int] = {}

    def pieces(self, text: str, figures: Sequence[FigureNote]) -> Iterator[str | Quoted]:
        position = 0
        for figure in figures:
            number = self.numbers.setdefault(replace(figure, start=0, end=0), len(self.numbers))
            yield text[position : figure.start]
            position = len(text) - len(text[figure.end :].lstrip(_PUNCTUATION))
            yield Quoted(text[figure.start : figure.end], number, text[figure.end : position])
        yield text[position:]


@cache
def _templates() -> Environment:
    return Environment(
        loader=FileSystemLoader(ASSETS),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def write_page(export: ExportContext, name: str, template: str, **values: object) -> None:
    """`name` is from the site's folder."""
    root = "../" * name.count("/")
    page = _templates().get_template(template)
    export.write(f"site/{name}", page.render(values, export=export, root=root, popovers=Popovers()))
