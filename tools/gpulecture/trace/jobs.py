"""Hands jobs to the worker process, and takes back its answers."""

import importlib.metadata
import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gpulecture.problems import BuildError
from gpulecture.trace.refusal import Refusal
from gpumodel.traces.launch import Plan
from gpumodel.traces.record import Compiled, Trace

TRITON = "3.9.0"


@dataclass(frozen=True)
class Limits:
    """For each job."""

    seconds: float = 60
    gigabytes: float = 4


@dataclass(frozen=True)
class Job:
    """Compiles the plan for the capability, or else traces it."""

    folder: Path
    plan: Plan
    capability: str
    compiles: bool
    limits: Limits


Answer = Trace | Compiled | Refusal


def _require_triton() -> None:
    if sys.platform != "linux":
        raise BuildError("Triton runs only on Linux. Trace the kernel there: the trace then works anywhere.")
    try:
        found = importlib.metadata.version("triton").partition("+")[0]
        importlib.metadata.version("ml_dtypes")
    except importlib.metadata.PackageNotFoundError:
        found = None
    if found != TRITON:
        instead = f", not {found}" if found else ""
        raise BuildError(
            f'Tracing needs Triton {TRITON}{instead}. Run: pip install "triton=={TRITON}" ml-dtypes'
        )


def answers(jobs: Sequence[Job], workers: int) -> list[Answer]:
    _require_triton()
    with tempfile.TemporaryDirectory(prefix="gpulecture-trace-") as scratch:
        folder = Path(scratch)
        (folder / "jobs").write_bytes(pickle.dumps(list(jobs)))
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("TRITON_")}
        own = {"TRITON_HOME": scratch, "TMPDIR": scratch, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
        command = [sys.executable, "-P", "-m", "gpulecture.trace.worker", scratch, str(workers)]
        with subprocess.Popen(
            command,
            env=inherited | own,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        ) as worker:
            try:
                complaint = worker.communicate()[1].decode(errors="replace").strip()
            finally:
                worker.terminate()
        if worker.returncode:
            raise BuildError(
                f"The tracing process failed: {complaint.splitlines()[-1] if complaint else 'killed'}"
            )
        return [pickle.loads((folder / f"{index}.answer").read_bytes()) for index in range(len(jobs))]
