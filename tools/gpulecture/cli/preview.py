"""`gpulecture preview`."""

from contextlib import nullcontext
from typing import Annotated

import typer

from gpulecture.cli.options import Gpu, SceneFiles, Settings, Storyboard
from gpulecture.cli.render import VoiceName
from gpulecture.cli.reporting import print_problems

Port = Annotated[
    int | None,
    typer.Option("--port", metavar="N", min=0, max=65535, help="By default 8765, or else any free port."),
]
Open = Annotated[bool, typer.Option("--open", help="Open the page in your browser.")]
Retrace = Annotated[
    bool,
    typer.Option("--trace", help="Run the project's kernels again when a save makes their traces stale."),
]


def preview(
    storyboard: Storyboard = None,
    voice: VoiceName = None,
    port: Port = None,
    open_page: Open = False,
    gpu: Gpu = None,
    settings: Settings = None,
    scene_files: SceneFiles = None,
    retrace: Retrace = False,
) -> None:
    """Serve a local page that shows and plays each edit as you save it."""
    import threading
    import webbrowser

    from gpulecture.preview.retracing import retracing
    from gpulecture.preview.session import run_preview
    from gpulecture.storyboard.paths import packaged_storyboard, shown, storyboard_file

    path = storyboard_file(storyboard)

    def announce(address: str) -> None:
        print(address, flush=True)
        typer.echo(f"Watching {shown(path)}. Press Ctrl-C to stop.", err=True)
        if storyboard is None and path.is_absolute() and path.parent == packaged_storyboard():
            typer.echo("This is the packaged lecture. `gpulecture init` writes a copy to edit.", err=True)
        if open_page:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    with retracing(path, gpu, print_problems) if retrace else nullcontext():
        run_preview(path, gpu, settings or (), voice, port, announce)
