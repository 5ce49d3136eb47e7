"""Rewrites a `@triton.jit` function into Python that means what the compiler means, and reports its lines."""

import ast
import linecache
from collections.abc import Callable, Iterator
from functools import reduce
from types import SimpleNamespace
from typing import Any

import triton.language as tl
from triton.runtime import interpreter

from gpulecture.trace.extraction import LAZY_ANNOTATIONS, Project
from gpulecture.trace.interpreter.recorder import LOADED, Recorder
from gpulecture.trace.refusal import Refusal
from gpulecture.trace.statements import ListingWriter, assigned_names

_SEMANTIC = interpreter.interpreter_semantic


class TileAsCondition(Refusal):
    def __init__(self) -> None:
        super().__init__("A condition must be one value, and this is a tile. Use `tl.where`.")


def _joined(is_and: bool, *operands: Callable[[], Any]) -> Any:
    """`and` and `or` stop early only at a constant."""
    tensors = []
    for operand in operands:
        value = operand()
        if isinstance(value, tl.tensor):
            tensors.append(value)
        elif bool(value) != is_and:
            return value
    return reduce(_SEMANTIC.logical_and if is_and else _SEMANTIC.logical_or, tensors) if tensors else value


def _condition(value: Any) -> Any:
    if isinstance(value, tl.tensor) and value.handle.data.size != 1:
        raise TileAsCondition
    return value


def _negated(value: Any) -> Any:
    return _SEMANTIC.not_(value) if isinstance(value, tl.tensor) else not value


def _unpacked(values: Any) -> list[Any]:
    return [_SEMANTIC.to_tensor(value, False) for value in values]


def _counter(*bounds: Any, arg1: Any = None, arg2: Any = None, step: Any = None, **_: Any) -> Iterator[Any]:
    """A loop's variable is a tensor, as wide as its widest bound."""
    given = [_SEMANTIC.to_tensor(each) for each in (*bounds, arg1, arg2) if each is not None]
    given = [_SEMANTIC.to_tensor(0), *given] if len(given) == 1 else given
    given += [] if step is None else [_SEMANTIC.to_tensor(step)]
    dtype = reduce(_SEMANTIC.integer_promote_impl, (each.dtype for each in given))
    return (_SEMANTIC.scalar_constant(value, dtype) for value in range(*given))


def _repeated(condition: Callable[[], Any]) -> Iterator[None]:
    while condition():
        yield None


def _extreme(name: str) -> Callable[..., Any]:
    def extreme(*values: Any) -> Any:
        result = getattr(tl.core, name)(*values)
        return result.value if isinstance(result, tl.constexpr) else result

    return extreme


_HELPERS = SimpleNamespace(
    joined=_joined,
    condition=_condition,
    negated=_negated,
    unpacked=_unpacked,
    counter=_counter,
    repeated=_repeated,
    min=_extreme("builtin_min"),
    max=_extreme("builtin_max"),
)


def _call(function: str, *arguments: ast.expr | str | int) -> ast.Call:
    values = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in arguments]
    owner, name = function.split(".")
    return ast.Call(ast.Attribute(ast.Name(owner, ast.Load()), name, ast.Load()), values, [])


def _deferred(value: ast.expr) -> ast.Lambda:
    return ast.Lambda(ast.arguments([], [], None, [], [], None, []), value)


class _AsCompiled(interpreter.ASTTransformer):  # type: ignore[misc]
    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        operands = [_deferred(self.visit(each)) for each in node.values]
        return ast.copy_location(_call("_helpers.joined", isinstance(node.op, ast.And), *operands), node)

    def visit_If(self, node: ast.If | ast.IfExp | ast.While) -> ast.AST:
        self.generic_visit(node)
        node.test = _call("_helpers.condition", node.test)
        return node

    visit_IfExp = visit_While = visit_If

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        self.generic_visit(node)
        return _call("_helpers.negated", node.operand) if isinstance(node.op, ast.Not) else node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.func, ast.Name) and node.func.id in {"min", "max"} - self._names.keys():
            node.func = ast.Attribute(ast.Name("_helpers", ast.Load()), node.func.id, ast.Load())
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        super().visit_Assign(node)
        if isinstance(node.targets[0], ast.Tuple):
            node.value = _call("_helpers.unpacked", node.value)
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        self.generic_visit(node)
        if node.value and "constexpr" not in ast.unparse(node.annotation):
            node.value = _call("interpreter_semantic.to_tensor", node.value, False)
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.iter, ast.Call) and ast.unparse(node.iter.func).rpartition(".")[2] == "range":
            node.iter.func = ast.Attribute(ast.Name("_helpers", ast.Load()), "counter", ast.Load())
        return node


def _reporting(body: list[ast.stmt], lines: dict[ast.stmt, int]) -> list[ast.stmt]:
    result: list[ast.stmt] = []
    for statement in body:
        if statement not in lines:
            result.append(statement)
            continue
        line, names = lines[statement], assigned_names(statement)
        begin = _call("_recorder.begin", line)
        made: list[ast.stmt] = [ast.Expr(begin), statement]
        if isinstance(statement, ast.If):
            statement.test = _call("_recorder.branch", statement.test)
            statement.orelse = _reporting(statement.orelse, lines)
        elif isinstance(statement, ast.For):
            statement.iter = _call("_recorder.turns", line, names[0], statement.iter)
        elif isinstance(statement, ast.While):
            turns = _call("_recorder.turns", line, "", _call("_helpers.repeated", _deferred(statement.test)))
            made[1] = ast.For(ast.Name("_turn", ast.Store()), turns, statement.body, [])
        elif isinstance(statement, ast.Return):
            statement.value = _call("_recorder.returned", statement.value or ast.Constant(None))
        elif isinstance(statement, ast.With):
            made.insert(1, ast.Expr(_call("_recorder.end", ast.Dict([], []))))
        else:
            values = ast.Dict([*map(ast.Constant, names)], [ast.Name(name, ast.Load()) for name in names])
            made.append(ast.Expr(_call("_recorder.end", values)))
        if isinstance(statement, ast.If | ast.For | ast.While | ast.With):
            statement.body[:] = _reporting(statement.body, lines)
        result += [ast.copy_location(each, statement) for each in made]
    return result


class Rewriter:
    def __init__(self, project: Project, recorder: Recorder) -> None:
        self._project, self._recorder = project, recorder
        self._functions: dict[Any, Callable[..., Any]] = {}
        self.writer = ListingWriter()

    def truth(self, value: Any) -> bool:
        """Triton's own code asks this of a tile, to see whether it was given one."""
        return value.handle.data.size != 1 or bool(self.index(value, bool))

    def index(self, value: Any, kind: type = int) -> Any:
        self._recorder.follows_data |= LOADED in value.handle.attr
        return kind(value.handle.data.item())

    def run(self, jitted: Any, *arguments: Any, **keywords: Any) -> Any:
        if jitted.fn not in self._functions:
            self._functions[jitted.fn] = self._rewritten(jitted)
        with self._recorder.call():
            return self._functions[jitted.fn](*arguments, **keywords)

    def _rewritten(self, jitted: Any) -> Callable[..., Any]:
        file, first, names = (
            jitted.fn.__code__.co_filename,
            jitted.fn.__code__.co_firstlineno,
            jitted.fn.__globals__,
        )
        rows = linecache.getlines(file)
        is_own = self._project.owns(file)
        found = (node for node in ast.walk(ast.parse("".join(rows) if is_own else jitted.src)))
        functions = [node for node in found if isinstance(node, ast.FunctionDef)]
        definition = min((f for f in functions if not is_own or f.lineno >= first), key=lambda f: f.lineno)
        definition.decorator_list = []
        lines = self.writer.add(definition, self._project.name_of(file), rows) if is_own else {}
        _AsCompiled(names).visit(definition)
        definition.body = _reporting(definition.body, lines)
        definition.args.defaults, definition.args.kw_defaults = [], [None] * len(definition.args.kwonlyargs)
        names |= {"_helpers": _HELPERS, "_recorder": self._recorder, "interpreter_semantic": _SEMANTIC}
        names["_InterpreterComparison"] = interpreter._InterpreterComparison
        made: dict[str, Any] = {}
        module = ast.fix_missing_locations(ast.Module([definition], []))
        exec(compile(module, file, "exec", LAZY_ANNOTATIONS), names, made)
        function: Callable[..., Any] = made[definition.name]
        function.__defaults__, function.__kwdefaults__ = jitted.fn.__defaults__, jitted.fn.__kwdefaults__
        return function
