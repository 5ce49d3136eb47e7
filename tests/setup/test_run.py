"""tools/run on machines made of fake programs, which log their calls."""

import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

RUN = Path(__file__).parents[2] / "tools" / "run"
REAL_PROGRAMS = ["sh", "cat", "cksum", "dirname", "head", "readlink", "mkdir", "cp", "chmod"]
UV = """
case $1 in
    python) [ -n "${FOUND_PYTHON:-}" ] && echo "$FOUND_PYTHON" ;;
    sync) cat; echo chatter; mkdir -p .venv/bin; cp "$SPARES/python" .venv/bin ;;
esac"""
APT = "apt-get install -y --no-install-recommends build-essential pkg-config libcairo2-dev libpango1.0-dev"


class Machine:
    def __init__(self, folder):
        self.folder = folder
        self.checkout = folder / "it's a checkout"
        (self.checkout / "tools").mkdir(parents=True)
        shutil.copy(RUN, self.checkout / "tools")
        for name in ("pyproject.toml", "uv.lock"):
            (self.checkout / name).write_text(name)
        for name in ("bin", "spares", "else where"):
            (folder / name).mkdir()
        for name in REAL_PROGRAMS:
            (folder / "bin" / name).symlink_to(shutil.which(name))
        self.add("python", 'pwd -P; printf "%s\\n" "$@"; cat; exit 7', into="spares")
        self.add("uv", UV, into="spares")
        for name, body in {"uv": UV, "id": "echo 0", "cc": "", "pkg-config": ""}.items():
            self.add(name, body)

    def add(self, name, body="", into="bin"):
        program = self.folder / into / name
        program.write_text(f'#!/bin/sh\necho "{name} $*" >>"$LOG"\n{body}\n')
        program.chmod(0o755)

    def remove(self, name):
        (self.folder / "bin" / name).unlink()

    def run(self, *arguments, program=None, **variables):
        log = self.folder / "log"
        log.write_text("")
        env = {"PATH": self.folder / "bin", "HOME": self.folder, "LOG": log, "SPARES": self.folder / "spares"}
        result = subprocess.run(
            [program or self.checkout / "tools" / "run", "python", *arguments],
            cwd=self.folder / "else where",
            env=env | variables,
            input="typed\n",
            capture_output=True,
            text=True,
        )
        self.calls = log.read_text()
        return result


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path.resolve())


def test_the_command_keeps_its_folder_arguments_streams_and_status(machine):
    result = machine.run("a b", "", "*")
    assert result.stdout == f"{machine.folder / 'else where'}\na b\n\n*\ntyped\n"
    assert result.returncode == 7
    assert "chatter" in result.stderr
    assert "uv sync --locked" in machine.calls


def test_once_set_up_it_does_and_prints_nothing_even_through_a_link(machine):
    machine.run()
    link = machine.folder / "link"
    link.symlink_to(Path(machine.checkout.name) / "tools" / "run")
    assert machine.run(program=link).stderr == ""
    assert machine.calls == "python \n"


@pytest.mark.parametrize(
    "command", ["-m gpulecture trace a.yaml", "-m gpulecture preview --trace", "-m pytest"]
)
def test_triton_is_installed_when_it_is_first_needed(machine, command):
    machine.run()
    assert "--extra" not in machine.calls
    machine.run(*command.split())
    assert "--extra trace" in machine.calls
    machine.run(*command.split())
    assert "uv sync" not in machine.calls


@pytest.mark.parametrize("name", ["uv.lock", "pyproject.toml"])
def test_changed_requirements_are_installed(machine, name):
    machine.run()
    (machine.checkout / name).write_text("changed")
    machine.run()
    assert "uv sync" in machine.calls
    assert "--reinstall" not in machine.calls


def test_a_moved_checkout_is_installed_again(machine):
    machine.run()
    machine.checkout = machine.checkout.rename(machine.folder / "moved")
    machine.run()
    assert "--reinstall" in machine.calls


def test_a_failed_set_up_runs_nothing_and_is_tried_again(machine):
    machine.add("uv", f"{UV}\nexit 1")
    assert (machine.run().returncode, machine.run().stdout) == (1, "")
    assert "uv sync" in machine.calls


@pytest.mark.parametrize(
    ("manager", "command"),
    [("apt-get", APT), ("dnf", "dnf install -y gcc"), ("brew", "brew install pkgconf cairo pango")],
)
def test_missing_headers_are_installed_and_named(machine, manager, command):
    machine.add("pkg-config", "exit 1")
    machine.add(manager)
    result = machine.run()
    assert command in machine.calls
    assert command in result.stderr
    assert result.returncode == 7


def test_a_python_without_its_headers_counts_as_missing_headers(machine):
    machine.add("apt-get")
    machine.add("bare-python", "exit 1")
    machine.run(FOUND_PYTHON="bare-python")
    assert "python3-dev" in machine.calls


def test_passwordless_sudo_is_used(machine):
    machine.remove("cc")
    machine.add("id", "echo 1000")
    machine.add("apt-get", 'echo "asks: $DEBIAN_FRONTEND" >>"$LOG"')
    machine.add("sudo", '[ "$1" = -n ] && shift && "$@"')
    assert machine.run().returncode == 7
    assert "sudo -n" in machine.calls
    assert f"\n{APT}" in machine.calls
    assert "asks: noninteractive" in machine.calls


@pytest.mark.parametrize("has_sudo", [True, False])
def test_without_root_it_prints_the_exact_command(machine, has_sudo):
    machine.remove("pkg-config")
    machine.add("id", "echo 1000")
    machine.add("apt-get")
    if has_sudo:
        machine.add("sudo", "exit 1")
    result = machine.run()
    assert (result.returncode, result.stdout) == (1, "")
    command = shlex.split(result.stderr.strip().splitlines()[-1])
    assert command == ["sudo", "sh", "-c", f"apt-get update && {APT} python3-dev"]
    assert "\napt-get" not in machine.calls
    assert "uv sync" not in machine.calls


def test_an_unknown_system_is_told_what_is_needed(machine):
    machine.remove("cc")
    result = machine.run()
    assert result.returncode == 1
    assert "libcairo2-dev" in result.stderr


PRIVATE = '"$HOME/.local/share/gpulecture/uv/bin"'
PLACE_UV = f'mkdir -p {PRIVATE}; cp "$SPARES/uv" {PRIVATE}'


@pytest.mark.parametrize(
    ("programs", "call"),
    [
        ({"python3": PLACE_UV}, "python3 -m pip install"),
        ({"python3": "exit 1", "pipx": PLACE_UV}, "pipx install uv"),
        ({"brew": PLACE_UV}, "brew install uv"),
        (
            {"python3": f'[ -e "$HOME/pip" ] || exit 1; {PLACE_UV}', "apt-get": ': >"$HOME/pip"'},
            "python3-pip",
        ),
    ],
)
def test_uv_comes_from_a_package_manager_where_there_is_one(machine, programs, call):
    machine.remove("uv")
    for name, body in (programs | {"curl": ""}).items():
        machine.add(name, body)
    assert machine.run().returncode == 7
    assert call in machine.calls
    assert "curl" not in machine.calls


def test_uvs_installer_is_the_last_resort(machine):
    machine.remove("uv")
    machine.add("curl", "exit 6")
    result = machine.run()
    assert result.returncode == 1
    assert "pipx install uv" in result.stderr
    machine.add("curl", f"echo {shlex.quote(PLACE_UV)}")
    assert machine.run().returncode == 7
