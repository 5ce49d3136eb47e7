"""Compiles a launch for a card that is not there."""

import re
import subprocess
import tempfile
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import triton
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource, make_backend
from triton.runtime.jit import create_function_from_signature

from gpulecture.trace.arguments import Pointer, bound_arguments, kernel_of
from gpulecture.trace.extraction import Project
from gpulecture.trace.refusal import Refusal
from gpumodel.traces.launch import Plan
from gpumodel.traces.record import Compiled

_ALIGNED = 512


@dataclass(frozen=True)
class _Driver:
    target: Any

    def get_current_target(self) -> Any:
        return self.target


def pretend_card(capability: str) -> None:
    """Code that asks Triton which card it has is told of this one."""
    triton.runtime.driver.set_active(_Driver(GPUTarget("cuda", int(capability.replace(".", "")), 32)))


def compiled(project: Project, plan: Plan, capability: str) -> Compiled:
    """Triton's own binder gives the hints of a real launch, such as which arguments divide by 16."""
    kernel, target = kernel_of(project, plan), triton.runtime.driver.active.get_current_target()
    arguments = bound_arguments(kernel, plan.real, lambda array: Pointer(array, _ALIGNED))
    backend = make_backend(target)
    try:
        bound, hints, rest = create_function_from_signature(kernel.signature, kernel.params, backend)(
            **arguments, **plan.options
        )
        options, signature, constants, attributes = kernel._pack_args(
            backend, plan.options, bound, hints, rest
        )
        with warnings.catch_warnings(action="ignore"):
            binary = triton.compile(
                ASTSource(kernel, signature, constants, attributes), target, vars(options)
            )
    except Exception as error:
        raise _refusal(error, project, capability) from error
    with tempfile.NamedTemporaryFile(suffix=".cubin") as file:
        Path(file.name).write_bytes(binary.asm["cubin"])
        command = [triton.knobs.nvidia.cuobjdump.path, "-res-usage", file.name]
        usage = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    registers, stack = map(int, re.findall(r"REG:(\d+) STACK:(\d+)", usage)[0])
    return Compiled(capability, binary.metadata.num_warps, registers, binary.metadata.shared, stack)


def _refusal(error: BaseException, project: Project, capability: str) -> Refusal:
    """Triton's errors hold a function's text and a place in it, and chain from the kernel inwards."""
    file, line, reason = "", None, ""
    cause: BaseException | None = error
    while cause is not None:
        node, text = getattr(cause, "node", None), getattr(cause, "src", None) or "?"
        for name in project.files:
            rows = (project.folder / name).read_text(encoding="utf-8-sig", errors="replace").splitlines()
            starts = [
                number for number, row in enumerate(rows) if row.strip() == text.splitlines()[0].strip()
            ]
            if starts and node is not None:
                file, line = name, starts[-1] + getattr(node, "lineno", 1)
        reason = str(getattr(cause, "error_message", cause) or reason)
        cause = cause.__cause__
    reason = " ".join(reason.split())[:400].rstrip(".")
    return Refusal(
        f"This does not compile for compute capability {capability}: {reason}.", file, line, "kernel"
    )
