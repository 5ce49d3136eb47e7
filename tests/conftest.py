import signal

import pytest

from gpuscenes.chapter.registry import kind_packages


@pytest.fixture(autouse=True, scope="session")
def _temporary_cache(tmp_path_factory):
    """Tests never read or fill the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GPULECTURE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True, scope="session")
def _ctrl_c_reaches_children():
    """A shell starts a background job with Ctrl-C ignored, and the commands under test would inherit that."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def tiny_scene(monkeypatch):
    """Lets storyboards use `scene: tiny`, which has data but no drawing."""
    monkeypatch.setitem(kind_packages(), "tiny", "support.tiny_scene")
