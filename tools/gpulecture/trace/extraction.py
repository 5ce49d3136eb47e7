"""Takes one name from a Python file by running only the statements that it needs.

Real files import torch, ask for a driver and launch their kernels as they load. None of that is run here,
unless the kernel itself names its result.
"""

import __future__

import ast
import builtins
import copy
import dis
import importlib.util
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from gpulecture.trace.refusal import Refusal
from gpumodel.errors import suggestion
from gpumodel.traces.launch import text_hash

MAX_SOURCE_BYTES = 1_000_000
LAZY_ANNOTATIONS = __future__.annotations.compiler_flag
_BLOCKS = (ast.If, ast.Try, ast.With)
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
_LIBRARIES = {"triton", "torch", "numpy", *sys.stdlib_module_names}


def _last_name(node: ast.expr) -> str:
    node = node.func if isinstance(node, ast.Call) else node
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def _root_name(node: ast.AST) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return getattr(node, "id", "")


def _only_jit(function: ast.FunctionDef) -> None:
    """Autotuners and other wrappers choose a configuration, which is the launch file's job."""
    jits = [each for each in function.decorator_list if _last_name(each) == "jit"]
    function.decorator_list = jits[-1:] or function.decorator_list
    for each in jits:
        if isinstance(each, ast.Call):
            each.keywords = [word for word in each.keywords if word.arg not in ("repr", "launch_metadata")]


def _bodies(block: ast.AST) -> Iterator[list[ast.stmt]]:
    for owner in (block, *getattr(block, "handlers", ())):
        yield from (getattr(owner, name) for name in ("body", "orelse", "finalbody") if hasattr(owner, name))


def _bound(node: ast.AST) -> set[str]:
    """The module's names that a statement sets."""
    if isinstance(node, _DEFINITIONS):
        return {node.name}
    if isinstance(node, ast.alias):
        return {node.asname or node.name.split(".")[0]}
    if isinstance(node, ast.comprehension | ast.Lambda):
        return set()
    if isinstance(getattr(node, "ctx", None), ast.Store) and isinstance(node, ast.Name):
        return {node.id}
    return set().union(*map(_bound, ast.iter_child_nodes(node)))


def _altered(statement: ast.stmt) -> set[str]:
    """The names whose objects it may change, as `TABLE["a"] = 1` and `SIZES.append(2)` do."""
    if isinstance(statement, _DEFINITIONS):
        return set()
    calls = [node.value for node in ast.walk(statement) if isinstance(node, ast.Expr)]
    methods = [
        call.func for call in calls if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute)
    ]
    stores = [node for node in ast.walk(statement) if isinstance(getattr(node, "ctx", None), ast.Store)]
    return {_root_name(node) for node in (*methods, *stores)}


def _compiled(statements: list[ast.stmt], file: str) -> CodeType:
    module = ast.fix_missing_locations(ast.Module(statements, []))
    code: CodeType = compile(module, file, "exec", LAZY_ANNOTATIONS, dont_inherit=True)
    return code


def _globals_read(code: CodeType) -> set[str]:
    names = {
        each.argval for each in dis.get_instructions(code) if each.opname in ("LOAD_GLOBAL", "LOAD_NAME")
    }
    return names.union(*(_globals_read(inner) for inner in code.co_consts if isinstance(inner, CodeType)))


def _annotating(statements: list[ast.stmt]) -> set[str]:
    """Triton's compiler looks up the names in annotations, though Python does not."""
    notes = [getattr(node, "annotation", None) for each in statements for node in ast.walk(each)]
    return {node.id for note in notes if note for node in ast.walk(note) if isinstance(node, ast.Name)}


def _pruned(statements: list[ast.stmt], names: set[str], variables: set[str]) -> list[ast.stmt]:
    """Those that set one of `names`, or alter one of `variables`."""
    kept: list[ast.stmt] = []
    for statement in statements:
        if isinstance(statement, ast.If) and ast.unparse(statement.test) == "__name__ == '__main__'":
            continue
        if isinstance(statement, _BLOCKS):
            statement = copy.deepcopy(statement)
            bodies = [body for body in _bodies(statement) if body]
            for body in bodies:
                body[:] = _pruned(body, names, variables)
            if any(bodies):
                kept.append(statement)
            for body in bodies:
                body[:] = body or [ast.Pass()]
        elif isinstance(statement, ast.Import | ast.ImportFrom):
            statement = copy.copy(statement)
            statement.names = [alias for alias in statement.names if _bound(alias) & names]
            kept += [statement] if statement.names else []
        elif _bound(statement) & names or _altered(statement) & variables:
            kept.append(statement)
    return kept


class Project:
    """The creator's Python files, seen from the launch file's folder.

    `constants` stand in for module-level names. `files` and `code` record all that has been read and run.
    """

    def __init__(self, folder: Path, constants: Mapping[str, object]) -> None:
        self.folder = folder.absolute()
        self.constants = dict(constants)
        self.files: dict[str, str] = {}
        self.code: set[str] = set()
        self._trees: dict[Path, ast.Module] = {}
        self._taken: dict[tuple[Path, str], Any] = {}

    def name_of(self, path: str | Path) -> str:
        return Path(os.path.relpath(path, self.folder)).as_posix()

    def owns(self, path: str) -> bool:
        return Path(path) in self._trees

    def take(self, file: str, name: str, key: str) -> Any:
        """What `name` is in `file`. `key` is the launch file's key that asks for it."""
        path = Path(os.path.normpath(self.folder / file))
        if name not in self._names(path):
            functions = [each.name for each in self._tree(path).body if isinstance(each, ast.FunctionDef)]
            raise Refusal(
                f"`{file}` has no `{name}` at its top level. {suggestion(name, functions)}", key=key
            )
        try:
            return self._value(path, name)
        except Refusal:
            raise
        except (Exception, SystemExit) as error:
            hint = "To give a module-level name its value without running this, list it under `constants:`."
            raise self.blamed(error, f"`{name}` needs this line, which fails", hint, key) from error

    def blamed(self, error: BaseException, lead: str, hint: str, key: str) -> Refusal:
        """The error at its innermost line in the creator's files."""
        file, line, step = "", None, error.__traceback__
        while step:
            if self.owns(step.tb_frame.f_code.co_filename):
                file, line = self.name_of(step.tb_frame.f_code.co_filename), step.tb_lineno
            step = step.tb_next
        return Refusal(
            f"{lead}: {type(error).__name__}: {str(error).rstrip('.')}. {hint}".strip(), file, line, key
        )

    def _tree(self, path: Path) -> ast.Module:
        if path not in self._trees:
            name = self.name_of(path)
            if path.stat().st_size > MAX_SOURCE_BYTES:
                raise Refusal(f"A source file may have at most {MAX_SOURCE_BYTES:,} bytes.", name)
            content = path.read_bytes()
            try:
                tree = ast.parse(importlib.util.decode_source(content))
            except (SyntaxError, ValueError) as error:
                reason = getattr(error, "msg", error)
                raise Refusal(
                    f"Python cannot read this: {reason}.", name, getattr(error, "lineno", None)
                ) from None
            self.files[name], self._trees[path] = text_hash(content), tree
            for node in ast.walk(tree):
                if isinstance(node, ast.FunctionDef):
                    _only_jit(node)
                elif isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
                    node.names = [ast.alias(each) for each in sorted(self._starred(path, node))]
        return self._trees[path]

    def _starred(self, path: Path, node: ast.ImportFrom) -> set[str]:
        if found := self._located(path, node.module or "", node.level):
            names = self._names(_module_file(found))
        elif (node.module or "").split(".")[0] in _LIBRARIES - {"torch"}:
            library = importlib.import_module(node.module or "")
            names = set(getattr(library, "__all__", vars(library)))
        else:
            names = set()
        return {name for name in names if not name.startswith("_")}

    def _names(self, path: Path) -> set[str]:
        return _bound(self._tree(path)) if path.is_file() else set()

    def _value(self, path: Path, name: str) -> Any:
        if (path, name) not in self._taken:
            body = self._tree(path).body
            assigned = (
                node for node in ast.walk(self._tree(path)) if isinstance(node, ast.Assign | ast.AnnAssign)
            )
            variables = set().union(*map(_bound, assigned))
            needed, kept = {name}, list[ast.stmt]()
            while True:
                needed -= self.constants.keys()
                kept = _pruned(body, needed, needed & variables)
                code = _compiled(kept, str(path))
                more = (_globals_read(code) | _annotating(kept) - {"torch"}) - needed - self.constants.keys()
                if not more:
                    break
                needed |= more
            self.code.update(map(ast.unparse, kept))
            space = {"__name__": path.stem, "__file__": str(path), **self.constants}
            space["__builtins__"] = vars(builtins) | {"__import__": self._importer(path)}
            exec(code, space)
            if name not in space:
                raise ImportError(f"`{name}` is not set when `{path.name}` is imported")
            self._taken[path, name] = space[name]
        return self._taken[path, name]

    def _located(self, importer: Path, module: str, level: int) -> Path | None:
        """A module of the creator's own: a file or a folder beside the importer, or above it."""
        parts = module.split(".") if module else []
        if not level and parts[0] in _LIBRARIES:
            return None
        for root in importer.parents[level - 1 : level] if level else (*importer.parents, self.folder):
            place = root.joinpath(*parts)
            if parts and place.with_suffix(".py").is_file() and place.with_suffix(".py") != importer:
                return place.with_suffix(".py")
            if place.is_dir() and any(place.glob("*.py")):
                return place
        return None

    def _module(self, place: Path, importer: Path | None = None) -> ModuleType:
        def attribute(name: str) -> Any:
            file = _module_file(place)
            if not name.startswith("__"):
                if file != importer and name in self._names(file):
                    return self._value(file, name)
                for inner in (place / f"{name}.py", place / name):
                    if inner.exists():
                        return self._module(inner)
            raise AttributeError(f"`{place.stem}` has no `{name}`")

        module = ModuleType(place.stem)
        vars(module)["__getattr__"] = attribute
        return module

    def _importer(self, path: Path) -> Any:
        def load(name: str, _: Any = None, __: Any = None, names: Sequence[str] = (), level: int = 0) -> Any:
            found = self._located(path, name, level)
            if found is None:
                return builtins.__import__(name, {}, {}, names, level)
            if not names and "." in name:
                found = found.parents[name.count(".") - 1]
            return self._module(found, path)

        return load


def _module_file(place: Path) -> Path:
    return place / "__init__.py" if place.is_dir() else place
