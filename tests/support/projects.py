"""Runs the real command line in a folder with its own storyboard, cache and scene kinds."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import gpumodel
import gpuscenes

COMMAND = [sys.executable, "-c", "from gpulecture.cli import main; main()"]
SILENT_DRAFT = ("--quality", "draft", "--voice", "none")


def copy_packages(folder):
    """A copy of the scene code that tests may edit, with the kinds `bar` and `spot` added."""
    for package in (gpuscenes, gpumodel):
        shutil.copytree(Path(package.__file__).parent, folder / package.__name__)
    shutil.copytree(Path(__file__).parent / "trial_kinds", folder / "gpuscenes" / "kinds" / "trial")
    return folder


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result


class Project:
    def __init__(self, folder, packages):
        self.folder, self.packages = folder, packages
        self.storyboard = folder / "talk.yaml"
        self.cache = folder / "cache"
        self.out = folder / "renders" / "talk"
        folder.mkdir(exist_ok=True)

    def copy(self, folder):
        shutil.copytree(self.folder, folder, dirs_exist_ok=True)
        return Project(folder, self.packages)

    def write(self, text):
        self.storyboard.write_text(text, "utf-8")
        return self

    def edit(self, old, new):
        text = self.storyboard.read_text("utf-8")
        assert old in text
        self.write(text.replace(old, new))

    @property
    def environment(self):
        return {**os.environ, "GPULECTURE_CACHE": str(self.cache), "PYTHONPATH": str(self.packages)}

    def start(self, *arguments, env=(), **options):
        return subprocess.Popen(
            [*COMMAND, *map(str, arguments)],
            cwd=self.folder,
            env={**self.environment, **dict(env)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            **options,
        )

    def run(self, *arguments, status=0, **options):
        return finish(self.start(*arguments, **options), status)

    def start_render(self, *flags, **options):
        """Silent, at draft quality and with one worker, unless `flags` say otherwise."""
        return self.start("render", "talk.yaml", *SILENT_DRAFT, "--jobs", 1, "--json", *flags, **options)

    def render(self, *flags, status=0, **options):
        return finish(self.start_render(*flags, **options), status)

    @property
    def manifest(self):
        return json.loads((self.out / "manifest.json").read_bytes())

    def entries(self, shelf):
        return sorted((self.cache / shelf).glob("*/*"))

    def outputs(self):
        """Every visible file of the output folder, with its content."""
        files = {
            path.relative_to(self.out).as_posix(): path for path in self.out.rglob("*") if path.is_file()
        }
        return {name: path.read_bytes() for name, path in files.items() if not name.startswith(".")}


def finish(process, status=0):
    """The ended command's `stdout` and `stderr` and, where it printed some, its `json`."""
    try:
        stdout, stderr = process.communicate(timeout=300)
    finally:
        process.kill()
    assert process.returncode == status, stderr
    assert "Traceback" not in stderr, stderr
    result = subprocess.CompletedProcess(process.args, status, stdout, stderr)
    result.json = json.loads(stdout) if stdout.startswith("{") else None
    return result
