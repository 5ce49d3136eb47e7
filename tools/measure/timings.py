"""The file beside a launch that holds its timing on each card."""

import json
from pathlib import Path
from typing import Any

from gpumodel.traces.launch import FORMAT, TIMINGS_SUFFIX


def store_timing(launch: Path, timing: dict[str, Any]) -> Path:
    """Other cards' timings stay, if they are of the same code and launch."""
    path = launch.with_suffix(TIMINGS_SUFFIX)
    try:
        earlier = json.loads(path.read_text(encoding="utf-8-sig"))["timings"]
        kept = [e for e in earlier if e["gpu"] != timing["gpu"] and e["fingerprint"] == timing["fingerprint"]]
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        kept = []
    path.write_text(
        json.dumps({"format": FORMAT, "timings": [*kept, timing]}, indent=1) + "\n", encoding="utf-8"
    )
    return path
