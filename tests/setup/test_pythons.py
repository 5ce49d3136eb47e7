"""The Pythons that we say we support."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def text(name):
    return (ROOT / name).read_text("utf-8")


def supported():
    wanted = tomllib.loads(text("pyproject.toml"))["project"]["requires-python"]
    first, beyond = re.fullmatch(r">=3\.(\d+),<3\.(\d+)", wanted).groups()
    return range(int(first), int(beyond))


@pytest.mark.parametrize("system", ["manylinux.*x86_64", "manylinux.*aarch64", "macosx.*arm64", "win_amd64"])
def test_what_has_no_source_release_has_a_wheel_for_each(system):
    for package in tomllib.loads(text("uv.lock"))["package"]:
        wheels = [wheel["url"] for wheel in package.get("wheels", ()) if "sdist" not in package]
        for minor in supported() if any(re.search(system, wheel) for wheel in wheels) else ():
            fits = rf"-(cp3{minor}-cp3{minor}|cp3\d+-abi3|py3-none)-.*{system}"
            assert any(re.search(fits, wheel) for wheel in wheels), (package["name"], minor)


def test_the_docs_and_ci_name_the_same_ones():
    oldest, *_, newest = supported()
    for name in ("README.md", "docs/install.md"):
        assert f"Python 3.{oldest} to 3.{newest}" in text(name)
    assert f"newest=3.{newest}\n" in text(".ci/run")


def test_a_first_run_prints_no_warning_from_pydub(tmp_path):
    uncompiled = [sys.executable, "-X", f"pycache_prefix={tmp_path}"]
    result = subprocess.run([*uncompiled, "-c", "import gpuscenes, pydub"], capture_output=True, check=True)
    assert b"SyntaxWarning" not in result.stderr
