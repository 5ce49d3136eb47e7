import hashlib
import json
import os
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from gpulecture.problems import InputError
from gpulecture.speech.jobs import SpeechJob, speak
from gpulecture.speech.voices import KOKORO, PIPER, resolve_voice

CONFIG = json.dumps({"phoneme_id_map": {}, "speaker_id_map": {"ann": 0, "bo": 1}}).encode()


def make_voice(folder, name="mine", model=b"weights"):
    folder.mkdir(exist_ok=True)
    (folder / f"{name}.onnx").write_bytes(model)
    (folder / f"{name}.onnx.json").write_bytes(CONFIG)
    return folder / f"{name}.onnx"


def resolve_in_new_process(name, home, **environment):
    program = f"""
from gpulecture.speech.voices import resolve_voice
try:
    print(resolve_voice({name!r}).model.read_bytes())
except Exception as error:
    print(type(error).__name__, error)
"""
    clean = {key: value for key, value in os.environ.items() if not key.startswith("HF_")}
    env = clean | {"HF_HOME": str(home), "NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"} | environment
    return subprocess.run([sys.executable, "-c", program], env=env, capture_output=True, text=True)


@pytest.fixture
def hub():
    """A local stand-in for the hub, with one Piper voice and a false Kokoro.

    Yields its address, the requests it has had, and a list of statuses to answer the next ones with.
    """
    requests, statuses = [], []

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            if "/resolve/" not in self.path:
                return self.send_error(404)
            requests.append(self.path)
            body = CONFIG if self.path.endswith(".json") else b"weights"
            found = "/en/en_US/mine/low/en_US-mine-low.onnx" in self.path or "Kokoro" in self.path
            self.send_response(statuses.pop() if statuses else 200 if found else 404)
            self.send_header("Retry-After", "0")
            if not found:
                self.send_header("X-Error-Code", "EntryNotFound")
            self.send_header("X-Repo-Commit", self.path.split("/")[4].replace("main", "a" * 40))
            self.send_header("ETag", f'"{hashlib.sha256(body).hexdigest()}"')
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(body)
            return None

        do_GET = do_HEAD

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", requests, statuses
        server.shutdown()


def test_a_voice_is_downloaded_once_and_says_so_on_stderr(hub, tmp_path):
    address, requests, _ = hub
    first = resolve_in_new_process("en_US-mine-low", tmp_path, HF_ENDPOINT=address)
    assert first.stdout == "b'weights'\n"
    assert "Downloading the voice en_US-mine-low" in first.stderr
    assert all(PIPER.revision in request for request in requests)
    requests.clear()
    second = resolve_in_new_process("en_US-mine-low", tmp_path, HF_ENDPOINT=address)
    assert (second.stdout, second.stderr, requests) == (first.stdout, "", [])


def test_a_name_that_the_hub_lacks_is_the_users_mistake(hub, tmp_path):
    result = resolve_in_new_process("en_US-nobody-low", tmp_path, HF_ENDPOINT=hub[0])
    assert result.stdout.startswith("InputError --voice: error: there is no voice 'en_US-nobody-low'")


def test_offline_the_message_names_both_ways_out(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        result = resolve_in_new_process("en_US-mine-low", tmp_path, HF_ENDPOINT=address)
    assert "Retrying" not in result.stderr
    message = result.stdout
    assert message.startswith("BuildError")
    assert "--voice none" in message
    assert "--voice FOLDER" in message


def test_a_busy_hub_is_asked_again_and_a_mirror_may_lack_the_pinned_revision(hub, tmp_path):
    hub[2].extend([429, 404])
    assert resolve_in_new_process("en_US-mine-low", tmp_path, HF_ENDPOINT=hub[0]).stdout == "b'weights'\n"


def test_a_refusal_gives_its_status_and_an_unwritable_cache_its_path(hub, tmp_path):
    hub[2].append(410)
    assert (
        "the hub answered 410"
        in resolve_in_new_process("en_US-mine-low", tmp_path, HF_ENDPOINT=hub[0]).stdout
    )
    (tmp_path / "file").touch()
    message = resolve_in_new_process("en_US-mine-low", tmp_path / "file", HF_ENDPOINT=hub[0]).stdout
    assert "Point HF_HOME" in message and str(tmp_path / "file") in message


def test_a_damaged_voice_is_downloaded_again(hub, tmp_path):
    resolve_in_new_process("en_US-mine-low", tmp_path, HF_ENDPOINT=hub[0])
    next(tmp_path.rglob("*.onnx")).write_bytes(b"weighty")
    assert resolve_in_new_process("en_US-mine-low", tmp_path, HF_ENDPOINT=hub[0]).stdout == "b'weights'\n"


def test_kokoro_is_refused_unless_it_has_the_pinned_hashes(hub, tmp_path):
    assert (
        "does not match its checksum" in resolve_in_new_process("kokoro", tmp_path, HF_ENDPOINT=hub[0]).stdout
    )
    assert {path.split(f"{KOKORO.revision}/")[1] for path in hub[1]} == set(KOKORO.digests)


@pytest.fixture
def cached(tmp_path, monkeypatch):
    """Two snapshots of one voice, in a cache named by the hub's older variable."""
    for revision in ("0" * 40, PIPER.revision):
        folder = tmp_path / f"models--rhasspy--piper-voices/snapshots/{revision}/en/en_US/mine/low"
        folder.mkdir(parents=True)
        make_voice(folder, "en_US-mine-low", revision.encode())
    monkeypatch.delenv("HF_HUB_CACHE", raising=False)
    monkeypatch.setenv("VOICES", str(tmp_path))
    monkeypatch.setenv("HUGGINGFACE_HUB_CACHE", "$VOICES")
    monkeypatch.setitem(sys.modules, "huggingface_hub", None)


@pytest.mark.usefixtures("cached")
def test_the_pinned_snapshot_is_found_where_the_hub_would_look():
    assert resolve_voice("en_US-mine-low").model.read_text() == PIPER.revision


@pytest.mark.usefixtures("cached")
def test_a_speaker_is_chosen_by_name():
    assert len({resolve_voice(f"en_US-mine-low{speaker}").identity for speaker in ("", ":ann", ":bo")}) == 3
    with pytest.raises(InputError, match="no speaker 'cy'; its speakers include ann, bo"):
        resolve_voice("en_US-mine-low:cy")


def test_a_language_whose_package_is_missing_is_explained(voice, tmp_path):
    (tmp_path / "thai.onnx").symlink_to(voice.model)
    settings = json.loads(voice.companions[0].read_bytes()) | {"phoneme_type": "thai"}
    (tmp_path / "thai.onnx.json").write_text(json.dumps(settings))
    with pytest.raises(InputError, match="needs another package"):
        speak(SpeechJob(("Hi.",), resolve_voice(str(tmp_path))))


def test_a_speaker_sends_no_telemetry_needs_no_ascii_path_and_loads_no_scipy(voice, tmp_path):
    """Windows is simulated, by an espeak that opens only ASCII paths."""
    import piper

    (tmp_path / "José").mkdir()
    (tmp_path / "José/piper").symlink_to(Path(piper.__file__).parent)
    program = f"""
import os, sys
sys.path.insert(0, {str(tmp_path / "José")!r})
from gpulecture.speech.jobs import SpeechJob, speak
from gpulecture.speech.voices import resolve_voice
assert os.environ["HF_HUB_DISABLE_TELEMETRY"] == "1"
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1" and "onnxruntime" not in sys.modules
from piper import espeakbridge
start = espeakbridge.initialize
espeakbridge.initialize = lambda path: start(path) if path.isascii() else sys.exit("no phontab")
assert len(speak(SpeechJob(("Hi.",), resolve_voice({str(voice.model)!r})))) > 5000
assert "José" in espeakbridge.__file__ and "scipy" not in sys.modules
"""
    clean = {key: value for key, value in os.environ.items() if not key.startswith(("ORT_", "XDG_"))}
    subprocess.run([sys.executable, "-c", program], env=clean | {"HOME": str(tmp_path / "home")}, check=True)
    assert not (tmp_path / "home").exists()


def test_none_is_no_voice():
    assert resolve_voice("none") is None


def test_a_key_follows_content_and_not_place(tmp_path):
    here = resolve_voice(str(make_voice(tmp_path / "a")))
    there = resolve_voice(str(make_voice(tmp_path / "it's b", "renamed").parent))
    other = resolve_voice(str(make_voice(tmp_path / "c", model=b"retrained")))
    assert SpeechJob(("Hi.",), here, 1).key == SpeechJob(("Hi.",), there, 1.0).key
    changed = [(("Hi.",), here), (("Hi.",), other), (("Hi!",), here), (("Hi.",), here, 1.1)]
    assert len({SpeechJob(*job).key for job in changed}) == 4


def test_bad_local_voices_are_explained(tmp_path):
    with pytest.raises(InputError, match="there is no voice 'ljspeech'"):
        resolve_voice("ljspeech")
    with pytest.raises(InputError, match=r"no \.onnx"):
        resolve_voice(str(tmp_path))
    model = make_voice(tmp_path)
    with pytest.raises(InputError, match="cannot load"):
        speak(SpeechJob(("Hi.",), resolve_voice(str(model))))
    make_voice(tmp_path, "second")
    with pytest.raises(InputError, match="several voices"):
        resolve_voice(str(tmp_path))
    (tmp_path / "mine.onnx.json").unlink()
    with pytest.raises(InputError, match=r"mine\.onnx\.json"):
        resolve_voice(str(model))
