"""Reads the values of a board's items: words, figures, colours and bounded lists."""

from collections.abc import Sized
from dataclasses import dataclass
from pathlib import Path

from gpulecture.problems import Place
from gpulecture.storyboard.assets.sheets import DECIMALS, Sheet, read_sheet
from gpulecture.storyboard.wording import Wording, valid_pieces
from gpulecture.storyboard.yaml.nodes import Items, Scalar, Value
from gpulecture.storyboard.yaml.reader import Reader
from gpumodel.errors import ModelError
from gpumodel.expressions import Scope, as_figure, evaluate
from gpumodel.figure import Figure
from gpumodel.model import Model
from gpumodel.templates import Slot
from gpumodel.units import BYTES, TIME, WORK
from gpuscenes.kinds.general.board.items import ROLES

MAX_NAME = 32
Fields = dict[str, Value]


class Unreadable(Exception):
    """An item cannot be read further. The cause has been reported."""


@dataclass(frozen=True)
class Entries:
    wording: Wording
    model: Model
    project: Path

    @property
    def reader(self) -> Reader:
        return self.wording.reader

    def refuse(self, place: Place, message: str) -> Unreadable:
        self.reader.error(place, message)
        return Unreadable()

    def scalar(self, value: Value | None, key: str) -> Scalar:
        if (scalar := self.reader.prose(value, f"`{key}`")) is None:
            raise Unreadable
        return scalar

    def words(self, value: Value | None, key: str, most: int = MAX_NAME, default: str = "") -> str:
        if value is None or (isinstance(value, Scalar) and not value.text):
            return default if value is None else ""
        if (text := self.wording.line(self.scalar(value, key))) is None:
            raise Unreadable
        return self.short(text, value.place, most)

    def name(self, written: str, place: Place) -> str:
        return self.words(Scalar(written, place), "name")

    def short(self, text: str, place: Place, most: int) -> str:
        if len(text) > most:
            raise self.refuse(
                place, f"`{text[:40]}` has {len(text)} characters, and {most} fit here. Shorten it."
            )
        return text

    def figure(self, value: Value | None, key: str, scope: Scope | None = None) -> Figure:
        scalar = self.scalar(value, key)
        try:
            return figure_in(scalar, scope or self.model.scope)
        except ModelError as error:
            raise self.refuse(scalar.place, f"`{key}`: {error}") from None

    def color(self, fields: Fields, default: str) -> str:
        return self.reader.choice(fields.get("color"), "color", ROLES) or default

    def flag(self, fields: Fields, key: str) -> bool:
        return self.reader.choice(fields.get(key), f"`{key}` setting", ("true", "false")) == "true"

    def count(self, things: Sized, place: Place, noun: str, most: int, least: int = 1) -> None:
        if not least <= len(things) <= most:
            raise self.refuse(place, f"This may have from {least} to {most} {noun}, not {len(things):,}.")

    def sheet(self, value: Value, fields: Fields) -> Sheet:
        decimal = self.reader.choice(fields.get("decimal"), "decimal mark", DECIMALS)
        if (sheet := read_sheet(self.reader, value, self.project, decimal)) is None:
            raise Unreadable
        return sheet

    def column(self, sheet: Sheet, value: Value | None, default: int) -> int:
        column = default if value is None else sheet.column(self.reader, self.scalar(value, "column"))
        if column is None:
            raise Unreadable
        return column


def listed(value: Value | None) -> tuple[Value, ...]:
    return value.items if isinstance(value, Items) else () if value is None else (value,)


def slot_of(scalar: Scalar) -> Slot | None:
    """The `${...}`, if that is all there is."""
    pieces = valid_pieces(scalar)
    return pieces[0] if len(pieces) == 1 and isinstance(pieces[0], Slot) else None


def figure_in(scalar: Scalar, scope: Scope) -> Figure:
    slot = slot_of(scalar)
    return as_figure(evaluate(slot.expression, scope)) if slot else Figure.parse(scalar.text)


def role_of(figure: Figure | None) -> str:
    """Bytes take memory's colour, and arithmetic the lanes'."""
    roles = {BYTES: "off_chip", WORK: "lanes", WORK / TIME: "lanes"}
    return "link" if figure is None else roles.get(figure.dimension, "link")
