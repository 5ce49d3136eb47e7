"""`preview --trace`: traces a project's launch files again when a save makes them stale."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gpulecture.jobs.cache import Cache
from gpulecture.preview.watching import folders_below, watching
from gpulecture.problems import BuildError, InputError, Place, Problem
from gpulecture.storyboard.assets.traces import fresh_trace
from gpulecture.storyboard.loading import load_hardware
from gpulecture.storyboard.paths import YAML_SUFFIXES, yaml_files
from gpulecture.storyboard.yaml.reader import Reader
from gpulecture.trace.jobs import Limits
from gpulecture.trace.launches import trace_launches
from gpumodel.errors import ModelError

_DEFAULT_CAPABILITY = "9.0"


def _is_stale_launch(path: Path) -> bool:
    if not path.is_file() or not re.search(rb"(?m)^\W{0,3}kernel *:", path.read_bytes()):
        return False
    try:
        fresh_trace(path)
    except ModelError:
        return True
    return False


def retrace_stale(folders: Iterable[Path], capability: str) -> list[Problem]:
    reader = Reader()
    try:
        stale = [path for folder in folders for path in yaml_files(folder, "") if _is_stale_launch(path)]
        trace_launches(reader, stale, [capability], {}, Limits(), 2)
    except (BuildError, OSError) as error:
        reader.error(Place("--trace"), str(error))
    return reader.problems


@contextmanager
def retracing(storyboard: Path, gpu: str | None, report: Callable[[list[Problem]], None]) -> Iterator[None]:
    """The preview then sees each new trace as it sees any other save."""
    file, cache = storyboard.resolve(), Cache().root.resolve()

    def on_save(saved: set[Path]) -> None:
        if any(path.suffix.lower() in (".py", *YAML_SUFFIXES) for path in saved):
            capability = _DEFAULT_CAPABILITY
            with suppress(InputError):  # The page shows the storyboard's own mistakes.
                capability = load_hardware(file, gpu=gpu, settings=())[0].gpu.compute_capability
            report(retrace_stale(folders_below([file.parent], cache), capability))

    if file.is_file():
        on_save({file})
    with watching([file], list, cache, on_save):
        yield
