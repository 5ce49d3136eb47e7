"""Times `gpulecture trace` on an 8192³ matmul and a causal attention of 8,192 tokens, with nothing cached.

tools/run python benchmarks/tracing.py
"""

import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

KERNELS = Path(__file__).parents[1] / "tests" / "data" / "kernels"
TARGET_SECONDS = 10


def cpu_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(KERNELS / "products.py", folder)
        for name in ("matmul", "attention"):
            launch = shutil.copy(KERNELS / f"{name}.yaml", folder)
            started, spent = time.perf_counter(), cpu_seconds()
            subprocess.run(
                [sys.executable, "-m", "gpulecture", "trace", launch], check=True, capture_output=True
            )
            seconds, cpu = time.perf_counter() - started, cpu_seconds() - spent
            print(f"{name}: {seconds:.1f} s ({cpu:.1f} CPU s), {seconds / TARGET_SECONDS:.2f} of the target")


if __name__ == "__main__":
    main()
