"""Runs any one program of a launch. Making a `Machine` changes Triton for the rest of the process."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np
import triton
import triton.language as tl
from triton.language.extra import libdevice
from triton.language.extra.cuda import libdevice as cuda_libdevice
from triton.runtime import interpreter
from triton.runtime.interpreter import TensorHandle

from gpulecture.trace.arguments import Pointer, bound_arguments, kernel_of
from gpulecture.trace.block_pointers import BlockPointer
from gpulecture.trace.extraction import Project
from gpulecture.trace.interpreter.accesses import Accesses
from gpulecture.trace.interpreter.arithmetic import Arithmetic, numpy_dtype
from gpulecture.trace.interpreter.memory import Memory
from gpulecture.trace.interpreter.recorder import LOADED, Recorder
from gpulecture.trace.interpreter.reductions import Reductions
from gpulecture.trace.interpreter.rewriting import Rewriter
from gpulecture.trace.refusal import Refusal
from gpumodel.traces.launch import Launch, Plan

_ONE_FLOP = (
    "fadd fsub fmul fdiv frem precise_divf approx_divf minimumf minnumf maximumf maxnumf "
    "exp exp2 log log2 sin cos sqrt precise_sqrt rsqrt erf floor ceil fabs"
)
_FLOPS = {f"create_{name}": 1 for name in _ONE_FLOP.split()} | {"create_fma": 2, "create_clampf": 2}
_BUILDER = interpreter.interpreter_builder


def _is_loaded(value: Any) -> bool:
    if type(value) is list:
        return any(map(_is_loaded, value))
    return type(value) is TensorHandle and LOADED in value.attr


class Machine:
    def __init__(self, project: Project, plan: Plan) -> None:
        self._project = project
        self.recorder = Recorder()
        self.recorder.keeps_out_of_bounds = plan.keeps_out_of_bounds
        self._rewriter = Rewriter(project, self.recorder)
        self.writer = self._rewriter.writer
        self._mend_builder()
        self._mend_language()
        self._kernel = kernel_of(project, plan)

    def _mend_builder(self) -> None:
        interpreter._get_np_dtype = numpy_dtype
        _BUILDER.options = replace(_BUILDER.options, sanitize_overflow=False)
        for part in (Accesses(self.recorder), Arithmetic(self.recorder)):
            vars(_BUILDER).update({name: getattr(part, name) for name in dir(part) if name[0] != "_"})
        for name in dir(_BUILDER):
            if name.startswith("create_"):
                setattr(_BUILDER, name, self._watched(name, getattr(_BUILDER, name)))

    def _watched(self, name: str, operation: Callable[..., Any]) -> Callable[..., Any]:
        recorder, flops, describes = self.recorder, _FLOPS.get(name, 0), "descriptor" in name

        def watched(*arguments: Any, **keywords: Any) -> Any:
            result = operation(*arguments, **keywords)
            if any(map(_is_loaded, arguments)):
                recorder.follows_data |= describes and any(
                    _is_loaded(a) for a in arguments if type(a) is list
                )
                for each in result if type(result) is tuple else (result,):
                    if type(each) is TensorHandle:
                        each.attr[LOADED] = True
            size = result.data.size if type(result) is TensorHandle else 0
            recorder.effort += 2e-5 + size * 2e-9
            if flops:
                recorder.count("flops", flops * size)
            return result

        return watched

    def _mend_language(self) -> None:
        triton.knobs.runtime.interpret = True
        scope = interpreter._patch_lang(SimpleNamespace(__globals__={"tl": tl, "core": tl.core}))
        for owner in (cuda_libdevice, tl.extra.cuda, BlockPointer):
            interpreter._patch_builtin(owner, _BUILDER, scope)
        vars(libdevice).update({name: each for name, each in vars(cuda_libdevice).items() if name[0] != "_"})
        reductions, rewriter = Reductions(self.recorder), self._rewriter
        for module in (tl, tl.core):
            module.reduce, module.associative_scan = reductions.reduce, reductions.associative_scan
        tl.tensor.reduce = lambda *given, **named: reductions.reduce(*given, **named)
        tl.tensor.associative_scan = lambda *given, **named: reductions.associative_scan(*given, **named)
        tl.tensor.__bool__ = lambda value: rewriter.truth(value)
        tl.tensor.__index__ = lambda value: rewriter.index(value)
        tl.tensor.T = property(lambda value: tl.permute(value, (1, 0)))
        triton.JITFunction.__call__ = lambda *given, **named: rewriter.run(*given, **named)
        triton.JITFunction.__get__ = lambda method, owner, _: (
            method if owner is None else partial(method, owner)
        )
        # `@triton.jit` then makes the same objects as it does for the compiler.
        triton.runtime.interpreter.InterpretedFunction = triton.JITFunction

    def load(self, launch: Launch) -> Memory:
        """Makes fresh arrays and arguments for the programs to come."""
        memory = self.recorder.memory = Memory(launch)
        given = bound_arguments(self._kernel, launch, lambda a: Pointer(a, memory.by_name[a.name].address))
        self._arguments = {each.name: _argument(each, given[each.name]) for each in self._kernel.params}
        _BUILDER.set_grid_dim(*(*launch.grid, 1, 1)[:3])
        return memory

    def run(self, program: tuple[int, ...], size: str) -> None:
        """`size` says which launch this is, for messages. The recorder then holds what the program did."""
        _BUILDER.set_grid_idx(*(*program, 0, 0)[:3])
        self.recorder.start(program)
        try:
            with np.errstate(all="ignore"):
                self._kernel(**self._arguments)
        except Exception as error:
            lead = f"In program {program[0] if len(program) == 1 else program} at the {size} size"
            refusal = self._project.blamed(error, f"{lead}, this cannot run", "", "kernel")
            message = f"{lead}: {error}" if isinstance(error, Refusal) else refusal.message
            raise Refusal(message, refusal.file, refusal.line, "kernel") from error


def _argument(parameter: Any, value: Any) -> Any:
    if parameter.is_constexpr or value is None:
        return value
    semantic = interpreter.interpreter_semantic
    tensor = semantic.scalar_constant(value, tl.float32) if isinstance(value, float) else None
    tensor = interpreter._implicit_cvt(value) if tensor is None else tensor
    if parameter.annotation_type and isinstance(value, int | float):
        return semantic.scalar_constant(value, tl.str_to_ty(parameter.annotation_type, None))
    return tensor
