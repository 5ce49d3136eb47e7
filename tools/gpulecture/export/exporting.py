"""An export from end to end."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from gpulecture.export.context import ExportContext
from gpulecture.export.freshness import current_manifest
from gpulecture.jobs.runner import JobRunner
from gpulecture.problems import Problem
from gpulecture.render.out_of_date import newer_chapters, update_note
from gpulecture.render.outputs import open_outputs
from gpulecture.storyboard.script import Script

# The format `name` is written by `write` in the module `gpulecture.export.name`.
_RESULTS = {"site": "site/index.html", "slides": "slides.pptx", "notes": "notes.pdf", "youtube": "youtube"}


@dataclass(frozen=True)
class Exported:
    """`results` holds the file or folder to open for each format."""

    results: dict[str, Path]
    files: list[Path]
    warnings: list[Problem]


def export_render(
    script: Script, formats: Collection[str], folder: Path, command: str, runner: JobRunner
) -> Exported:
    """`command` is the one that would render this script into `folder`."""
    chosen = [name for name in _RESULTS if name in formats]
    with open_outputs(folder) as outputs:
        manifest, warnings = current_manifest(script, outputs, command)
        export = ExportContext(script, manifest, outputs, runner, warnings)
        for name in chosen:
            import_module(f"gpulecture.export.{name}").write(export)
        export.warnings += outputs.publish()
        for name in chosen:
            outputs.remove_except(re.compile(f"{name}/.*"), export.staged)
        export.warnings += update_note(outputs, newer_chapters(outputs))
    results = {name: folder / _RESULTS[name] for name in chosen}
    return Exported(results, [folder / name for name in export.staged], export.warnings)
