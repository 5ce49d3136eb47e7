"""A CSV file, as spreadsheets save it: its header, its rows, and its cells as numbers."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from gpulecture.problems import InputError, Place
from gpulecture.storyboard.assets.project_files import home_of, project_file
from gpulecture.storyboard.paths import shown
from gpulecture.storyboard.yaml.decoding import MAX_FILE_BYTES, read_text
from gpulecture.storyboard.yaml.nodes import Scalar, Value
from gpulecture.storyboard.yaml.reader import Reader, known_name
from gpumodel.errors import ModelError, suggestion
from gpumodel.figure import Figure

MAX_ROWS = 2000
_DELIMITERS = [",", ";", "\t", "|"]
_SAMPLE_LINES = 60
_NUMBER = re.compile(r"([-+−]?)(\d[\d.,' ’]*?|[.,]\d+)([eE][-+]?\d+)?\s*([A-Za-zµμ%][^\d]*)?")
_WHOLE = r"(?:\d*|[1-9]\d{{0,2}}(?:[{0}' ’]\d{{3}})+)"
_WRITTEN = {"point": _WHOLE.format(",") + r"(?:\.\d*)?", "comma": _WHOLE.format(".") + r"(?:,\d*)?"}
_BLANK = ("", "-", "–", "na", "n/a", "#n/a", "nan", "null", "none")
DECIMALS = tuple(_WRITTEN)


@dataclass(frozen=True)
class Sheet:
    """Each row comes with its line. `decimals` holds the decimal marks that the file leaves possible."""

    file: str
    head: tuple[str, ...]
    rows: tuple[tuple[int, tuple[str, ...]], ...]
    decimals: tuple[str, ...]

    def column(self, reader: Reader, name: Scalar) -> int | None:
        """A header such as `time (ms)` also answers to `time`."""
        for names in (self.head, [re.sub(r"\s*[(\[].*", "", title) for title in self.head]):
            found = [index for index, title in enumerate(names) if known_name(name.text, [title])]
            if len(found) > 1:
                reader.error(name.place, f"{self.file} has two columns `{name.text}`. Rename one.")
            if found:
                return found[0]
        reader.error(
            name.place, f"{self.file} has no column `{name.text}`. {suggestion(name.text, self.head)}"
        )
        return None

    def figures(self, reader: Reader, column: int) -> list[Figure | None]:
        """None for a blank cell, and for all from the first that is at fault."""
        figures: list[Figure | None] = [None] * len(self.rows)
        for index, (line, cells) in enumerate(self.rows):
            try:
                figures[index] = self._figure(cells[column])
            except ModelError as error:
                reader.error(Place(self.file, line), f"In the column `{self.head[column]}`: {error}")
                break
        return figures

    def _figure(self, cell: str) -> Figure | None:
        if cell.lower() in _BLANK:
            return None
        match = _NUMBER.fullmatch(cell)
        readings = {
            re.sub(r"[^\d.]", "", match[2].translate({46: None, 44: "."}) if mark == "comma" else match[2])
            for mark in self.decimals
            if match and re.fullmatch(_WRITTEN[mark], match[2])
        }
        if not match or not readings:
            raise ModelError(f"`{cell}` is not a number, or has another decimal mark than the rest.")
        if len(readings) > 1:
            mend = "Add `decimal: point` or `decimal: comma` to the item."
            raise ModelError(f"`{cell}` may be {' or '.join(sorted(readings))}. {mend}")
        return Figure.parse(f"{match[1].replace('−', '-')}{readings.pop()}{match[3] or ''} {match[4] or ''}")


def read_sheet(reader: Reader, value: Value, project: Path, decimal: str | None = None) -> Sheet | None:
    path = project_file(reader, value, "CSV", home_of(value, project), MAX_FILE_BYTES)
    if path is None:
        return None
    name = shown(path)
    try:
        delimiter, rows = _cells(read_text(path, name, reader.problems))
    except InputError as error:
        reader.problems += error.problems
        return None
    rows = [(line, cells) for line, cells in rows if any(cells) and not cells[0].startswith("# ")]
    # A title fills fewer columns than the header does.
    widths = Counter(sum(map(bool, cells)) for _, cells in rows)
    width = max(widths, key=lambda each: (widths[each], each), default=0)
    start = next((n for n, (_, cells) in enumerate(rows) if sum(map(bool, cells)) >= max(2, width)), None)
    if start is None or not 0 < len(rows) - start - 1 <= MAX_ROWS:
        shape = f"a header of two or more columns, and from 1 to {MAX_ROWS:,} rows under it"
        reader.error(value.place, f"`{path.name}` must have {shape}.")
        return None
    (_, head), *body = rows[start:]
    body = [(line, cells) for line, cells in body if cells != head]
    if wide := next((line for line, cells in body if any(cells[len(head) :])), None):
        mend = "Put a cell that holds the separator in quotes."
        reader.error(Place(name, wide), f"This row has more cells than the header. {mend}")
        return None
    used = [n for n, title in enumerate(head) if title or any(any(cells[n : n + 1]) for _, cells in body)]
    table = tuple((line, tuple("".join(cells[n : n + 1]) for n in used)) for line, cells in body)
    decimals = (decimal,) if decimal else _decimals([cell for _, cells in table for cell in cells], delimiter)
    return Sheet(name, tuple(head[n] for n in used), table, decimals)


def _cells(text: str) -> tuple[str, list[tuple[int, list[str]]]]:
    import csv

    from clevercsv import Detector

    text = re.sub(r"\Asep=.\n", "\n", text)
    sample = "\n".join([line for line in text.split("\n") if line.strip()][-_SAMPLE_LINES:])
    dialect = Detector().detect(sample, delimiters=_DELIMITERS) if sample else None
    delimiter = (dialect and dialect.delimiter) or ","
    rows = csv.reader(text.splitlines(keepends=True), delimiter=delimiter, skipinitialspace=True)
    try:
        return delimiter, [(rows.line_num, [" ".join(cell.split()) for cell in row]) for row in rows]
    except csv.Error:
        return delimiter, []


def _decimals(cells: list[str], delimiter: str) -> tuple[str, ...]:
    numbers = [match[2] for cell in cells if (match := _NUMBER.fullmatch(cell))]
    if delimiter == "," and not any("," in number for number in numbers):
        return ("point",)
    counts = {mark: sum(bool(re.fullmatch(form, n)) for n in numbers) for mark, form in _WRITTEN.items()}
    return tuple(mark for mark, count in counts.items() if count == max(counts.values()))
