"""`clean` reports, prunes, and touches nothing that is not ours."""

import json
import os
import time

import pytest
from typer.testing import CliRunner

from gpulecture.cli.app import app
from gpulecture.jobs.cache import Cache

STRANGERS = [
    "thesis.txt",
    "clips/holiday.mp4",
    "clips/aa/holiday.mp4",
    f"clips/aa/{'a' * 32}.mp4",
    "speech/aa/notes.pcm",
    "unfinished/run-away/novel.txt",
]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """Clips of 1,000 bytes, last used 0, 10 and 20 days ago, among files that are not ours."""
    monkeypatch.setenv("GPULECTURE_CACHE", str(tmp_path))
    cache = Cache()
    for name in STRANGERS:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("keep")
    for letter, days in zip("abc", (0, 10, 20), strict=True):
        (tmp_path / "new").write_bytes(bytes(1000))
        os.utime(cache.keep("clips", letter * 32, tmp_path / "new"), (time.time() - days * 86_400,) * 2)
    return cache


def clean(*flags, status=0):
    result = CliRunner().invoke(app, ["clean", *flags])
    assert result.exit_code == status, result.output
    return result


def left(cache):
    assert all((cache.root / name).read_text() == "keep" for name in STRANGERS)
    return "".join(sorted(path.name[0] for path in cache.entries("clips")))


def test_without_flags_it_only_reports(cache):
    assert "holds 3 files, 3.0 kB" in clean().stdout
    assert left(cache) == "abc"


@pytest.mark.parametrize(
    ("flags", "kept"),
    [("--older-than 15", "ab"), ("--max-size 1.5kB", "a"), ("--max-size 2GB", "abc"), ("--all", "")],
)
def test_pruning(cache, flags, kept):
    report = json.loads(clean(*flags.split(), "--json").stdout)
    assert left(cache) == kept
    assert (report["kept"]["bytes"], report["removed"]["files"]) == (1000 * len(kept), 3 - len(kept))


def test_use_keeps_an_entry_young(cache):
    assert cache.find("clips", "c" * 32)
    clean("--older-than", "5")
    assert left(cache) == "ac"


def test_a_bad_size_removes_nothing(cache):
    assert "500MB" in clean("--max-size", "lots", status=2).stderr
    assert left(cache) == "abc"
