"""One row of a measured table, picked by its columns."""

from dataclasses import fields

from gpumodel.errors import AbsentError, ModelError, suggestion
from gpumodel.figure import Operand
from gpumodel.hardware.gpu import Gpu
from gpumodel.hardware.measured import TABLES
from gpumodel.node import Record


def _matching(gpu: Gpu, table: str, columns: dict[str, Operand]) -> list[Record]:
    with_rows = [name for name, each in TABLES.items() if each.has_rows]
    if table not in with_rows:
        raise ModelError(f"`{table}` is not a measured table with rows. {suggestion(str(table), with_rows)}")
    known = [field.name for field in fields(TABLES[table].record)]  # type: ignore[arg-type]
    if unknown := [name for name in columns if name not in known]:
        raise ModelError(f"`{table}` has no column `{unknown[0]}`. {suggestion(unknown[0], known)}")
    rows = getattr(gpu.measured, table) if getattr(gpu.measured, f"has_{table}") else ()
    return [row for row in rows if all(getattr(row, name) == value for name, value in columns.items())]


def is_measured(gpu: Gpu, /, table: str, **columns: Operand) -> bool:
    """Whether this card has such a row, and no what-if makes it false."""
    return bool(_matching(gpu, table, columns))


def measured(gpu: Gpu, /, table: str, **columns: Operand) -> Record:
    """The one row with these values, as in `measured("attention_traffic", n=8192)`."""
    rows = _matching(gpu, table, columns)
    if not rows:
        raise AbsentError(
            f"No such row of `{table}` was measured on this card, or a what-if makes it false. "
            "Guard its use with `when: is_measured(...)` and the same arguments."
        )
    if len(rows) > 1:
        raise ModelError(
            f"{len(rows)} rows of `{table}` match. Name more columns; "
            f"`gpulecture calc gpu.measured.{table}` prints them."
        )
    return rows[0]
