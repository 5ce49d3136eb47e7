"""A preview from start to Ctrl-C."""

from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NoReturn

from gpulecture.jobs.cache import Cache
from gpulecture.preview.loop import Loop, Saved
from gpulecture.preview.pending import PendingRunner
from gpulecture.preview.reloading import Source
from gpulecture.preview.server import LOOPBACK, listen, serving
from gpulecture.preview.watching import watching
from gpulecture.problems import InputError
from gpulecture.storyboard.paths import packaged_storyboard


def run_preview(
    path: Path,
    gpu: str | None,
    settings: Sequence[str],
    voice: str | None,
    port: int | None,
    announce: Callable[[str], None],
) -> NoReturn:
    """`announce` is given the page's address."""
    cache, source = Cache(), Source(path, gpu, settings)
    if not path.is_file():
        source.reload(())
        raise InputError(*source.mistakes)
    card = [Path(gpu).expanduser()] if gpu and Path(gpu).expanduser().is_file() else []
    files = [file.resolve() for file in (path, *card, *source.scene_files)]
    packaged = packaged_storyboard().resolve()

    def own_files() -> list[Path]:
        return [file for file in source.files if not file.is_relative_to(packaged)]

    with listen(port) as listener, cache.workspace() as workspace:
        runner = PendingRunner(cache, workspace)
        loop = Loop(source, voice, runner)
        with (
            closing(loop.workers),
            watching(files, own_files, cache.root.resolve(), lambda saved: loop.events.put(Saved(saved))),
        ):
            loop.workers.warm_up(None)
            loop.reload(set())
            # No save can mend the command line.
            if any(each.place.file.startswith("--") and each.severity == "error" for each in source.mistakes):
                raise InputError(*source.mistakes)
            with serving(listener, loop.board, runner.gallery, loop.events.put):
                announce(f"http://{LOOPBACK}:{listener.getsockname()[1]}/")
                loop.run()
