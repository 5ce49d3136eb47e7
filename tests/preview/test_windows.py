"""What Windows does differently, simulated. None of this has run on Windows itself."""

import _thread
import mimetypes
import threading
import urllib.request
from pathlib import Path

import pytest

from gpulecture.jobs.cache import Cache
from gpulecture.preview.jobs import _add_to_gallery
from gpulecture.preview.loop import Loop, Saved
from gpulecture.preview.pending import PendingRunner
from gpulecture.preview.reloading import Source
from gpulecture.preview.server import listen, serving
from gpulecture.preview.state import Board


def test_ctrl_c_stops_an_idle_preview_though_it_interrupts_no_wait(tmp_path, monkeypatch):
    loop = Loop(Source(tmp_path / "talk.yaml", None, ()), "none", PendingRunner(Cache(), tmp_path))
    rescued = threading.Event()
    rescue = threading.Timer(10, lambda: (rescued.set(), loop.events.put(Saved(set()))))
    monkeypatch.setattr(
        loop.workers, "warm_up", lambda _: threading.Timer(0.1, _thread.interrupt_main).start()
    )
    rescue.start()
    with pytest.raises(KeyboardInterrupt):
        loop.run()
    rescue.cancel()
    assert not rescued.is_set()


@pytest.mark.parametrize(
    ("name", "media_type"), [("preview.js", "text/javascript"), ("preview.css", "text/css")]
)
def test_the_registry_does_not_decide_the_pages_types(tmp_path, name, media_type):
    mimetypes.add_type("text/plain", Path(name).suffix)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with (
        listen(0) as listener,
        serving(listener, Board(), tmp_path, print),
        direct.open(f"http://127.0.0.1:{listener.getsockname()[1]}/{name}") as response,
    ):
        assert response.headers.get_content_type() == media_type


def test_a_clip_that_is_being_served_is_neither_removed_nor_replaced(tmp_path, monkeypatch):
    def in_use(*_):
        raise PermissionError(13, "The process cannot access the file")

    runner = PendingRunner(Cache(), tmp_path)
    name = _add_to_gallery(b"clip", ".mp4", tmp_path / "first")
    with monkeypatch.context() as windows:
        windows.setattr(Path, "unlink", in_use)
        windows.setattr(Path, "replace", in_use)
        runner.clear_gallery(but=())
        assert _add_to_gallery(b"clip", ".mp4", tmp_path / "second") == name
    assert (runner.gallery / name).read_bytes() == b"clip"
    runner.clear_gallery(but=())
    assert list(runner.gallery.iterdir()) == []
