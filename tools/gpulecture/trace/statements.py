"""Numbers and names the statements of a kernel and of its helpers."""

import ast
import re
from collections.abc import Iterator, Sequence
from typing import Literal

from gpumodel.traces.listing import Function, Line, Listing

_OWN_NAME = re.compile(r"#\s*line:\s*([\w-]+)")


def statements_in(body: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
    """In reading order, without docstrings and `pass`."""
    for statement in body:
        is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        if not is_text and not isinstance(statement, ast.Pass):
            yield statement
        yield from statements_in([*getattr(statement, "body", ()), *getattr(statement, "orelse", ())])


def assigned_names(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.AnnAssign) and statement.value is None:
        return []
    targets = getattr(statement, "targets", None) or filter(None, [getattr(statement, "target", None)])
    nodes = (node for target in targets for node in ast.walk(target))
    return [node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]


def _first_name(node: ast.AST) -> str:
    names = [each for each in ast.walk(node) if isinstance(each, ast.Name) and each.id != "tl"]
    return min(names, key=lambda each: (each.lineno, each.col_offset)).id if names else ""


def _described(statement: ast.stmt) -> tuple[Literal["assign", "call", "loop", "branch", "return"], str]:
    if isinstance(statement, ast.For):
        return "loop", f"for_{_first_name(statement.target).strip('_')}"
    if isinstance(statement, ast.While):
        return "loop", f"while_{_first_name(statement.test)}"
    if isinstance(statement, ast.If):
        return "branch", f"if_{_first_name(statement.test)}"
    if isinstance(statement, ast.Return):
        return "return", "return"
    if names := assigned_names(statement):
        return "assign", next((name for name in names if name != "_"), "_")
    call = getattr(statement, "value", None)
    if not isinstance(call, ast.Call):
        return "call", type(statement).__name__.lower()
    if isinstance(call.func, ast.Attribute):
        return "call", f"{call.func.attr}_{_first_name(call)}"
    return "call", _first_name(call)


def _last_row(statement: ast.stmt) -> int:
    head = getattr(statement, "iter", None) or getattr(statement, "test", None) or statement
    return head.end_lineno or statement.lineno


class ListingWriter:
    """Takes functions as they are first called, the kernel before the rest."""

    def __init__(self) -> None:
        self.functions: list[Function] = []
        self.lines: list[Line] = []

    def add(self, definition: ast.FunctionDef, file: str, rows: Sequence[str]) -> dict[ast.stmt, int]:
        """`rows` are the whole file's. Returns each statement's index in the listing."""

        def text(first: int, last: int | None, indent: int) -> str:
            return "\n".join(
                re.sub(rf"^\s{{0,{indent}}}", "", row.rstrip()) for row in rows[first - 1 : last]
            )

        prefix, indices = f"{definition.name}." if self.functions else "", {}
        for statement in statements_in(definition.body):
            kind, name = _described(statement)
            source = text(statement.lineno, _last_row(statement), statement.col_offset)
            own = _OWN_NAME.search(source)
            name = self._unused(own[1] if own else prefix + (name.rstrip("_") or name))
            indices[statement] = len(self.lines)
            self.lines.append(
                Line(name, len(self.functions), statement.lineno, _last_row(statement), kind, source)
            )
        whole = text(definition.lineno, definition.end_lineno, definition.col_offset)
        self.functions.append(Function(definition.name, file, definition.lineno, whole))
        return indices

    def _unused(self, name: str) -> str:
        taken = {line.name for line in self.lines}
        return next(
            each for each in (name, *(f"{name}_{n}" for n in range(2, len(taken) + 3))) if each not in taken
        )

    @property
    def listing(self) -> Listing:
        return Listing(tuple(self.functions), tuple(self.lines))
