"""The card's hardware counters, read by Nsight Compute."""

import csv
import os
import subprocess
import sys
from collections.abc import Callable
from itertools import groupby


def counted(launcher: Callable[[], None], metrics: str, *options: str) -> list[tuple[str, int]]:
    """Each launch's kernel, and the sum of its metrics. Needs `ncu`, and the right to read counters."""
    command = [
        *("ncu", "--csv", "--print-units", "base", "--clock-control", "none", "--metrics", metrics, *options),
        *(sys.executable, "-c", f"from {launcher.__module__} import {launcher.__name__} as launch; launch()"),
    ]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=240, check=False)
    if done.returncode:
        raise RuntimeError(f"ncu failed: {(done.stdout + done.stderr)[-500:]}")
    rows = csv.DictReader(line for line in done.stdout.splitlines() if line.startswith('"'))
    launches = groupby(rows, lambda row: (row["ID"], row["Kernel Name"]))
    return [
        (name, sum(int(row["Metric Value"].replace(",", "")) for row in own)) for (_, name), own in launches
    ]
