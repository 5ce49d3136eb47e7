"""A voice's files from the Hugging Face hub: downloaded once, and checked at each use."""

import hashlib
import json
import os
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from http import HTTPStatus
from pathlib import Path

from gpulecture.problems import BuildError


class NotOnHub(Exception):
    """The repository has no such file."""


@dataclass(frozen=True)
class Repository:
    """`revision` is pinned, so that a name means one voice everywhere. `digests` pins files by SHA-256."""

    name: str
    revision: str
    digests: Mapping[str, str] = field(default_factory=dict)

    def cached(self, files: Sequence[str]) -> list[Path] | None:
        """Reads the hub's cache without its slow-loading client."""
        snapshots = _cache_folder() / f"models--{self.name.replace('/', '--')}" / "snapshots"
        for snapshot in (snapshots / self.revision, *sorted(snapshots.glob("*"))):
            if all((snapshot / file).is_file() for file in files):
                return [snapshot / file for file in files]
        return None

    def fetch(self, voice: str, files: Sequence[str]) -> list[Path]:
        """Downloads what is missing or damaged."""
        paths = self.cached(files)
        if paths is None:
            paths = self._download(voice, files, "is not on this machine", force=False)
        elif not all(map(self._is_intact, files, paths)):
            paths = self._download(voice, files, "is damaged", force=True)
        for file, path in zip(files, paths, strict=True):
            if not self._is_intact(file, path):
                raise BuildError(f"{path} does not match its checksum. Run this again to download it again.")
        return paths

    def _is_intact(self, file: str, path: Path) -> bool:
        # The hub's cache names a large file after its SHA-256.
        expected = self.digests.get(file, path.resolve().name)
        if re.fullmatch("[0-9a-f]{64}", expected):
            return file_digest(path) == expected
        try:
            return not file.endswith(".json") or bool(json.loads(path.read_bytes()))
        except ValueError:
            return False

    def _download(self, voice: str, files: Sequence[str], state: str, *, force: bool) -> list[Path]:
        from huggingface_hub import hf_hub_download
        from huggingface_hub.errors import HfHubHTTPError, RemoteEntryNotFoundError

        try:
            revision = self._revision_with(files[-1])
            print(f"Downloading the voice {voice}; later runs reuse it.", file=sys.stderr)
            return [
                Path(hf_hub_download(self.name, file, revision=revision, force_download=force))
                for file in files
            ]
        except Exception as error:  # The client lets its HTTP library's own errors through.
            if isinstance(error, RemoteEntryNotFoundError) and files[-1] not in self.digests:
                raise NotOnHub from None
            cause = f"({type(error).__name__})"
            if isinstance(error, HfHubHTTPError):
                status = error.response.status_code
                cause = f"(the hub answered {status}){'. Try again later' * _is_passing(status)}"
            elif isinstance(error, OSError) and error.filename:
                cause = (
                    f"({error.strerror}: {error.filename}). Point HF_HOME at a folder that you can write to"
                )
            raise BuildError(
                f"The voice {voice} {state}, and downloading it failed {cause}.\n"
                "Use `--voice none` for a silent, captioned video. For a local voice, copy "
                f"{', '.join(files)} from https://huggingface.co/{self.name} "
                "into a folder and use `--voice FOLDER`."
            ) from error

    def _revision_with(self, file: str) -> str | None:
        """The pinned one, unless the voice is newer than that, or a mirror holds only the newest."""
        from huggingface_hub.errors import HfHubHTTPError

        try:
            return self._commit(file, self.revision)
        except HfHubHTTPError as error:
            if error.response.status_code not in (HTTPStatus.NOT_FOUND, HTTPStatus.FORBIDDEN):
                raise
        return self._commit(file, "main")

    def _commit(self, file: str, revision: str) -> str | None:
        from huggingface_hub import get_hf_file_metadata, hf_hub_url
        from huggingface_hub.errors import HfHubHTTPError

        url = hf_hub_url(self.name, file, revision=revision)
        try:
            # This fails at once when offline, where a download would retry for half a minute.
            return get_hf_file_metadata(url).commit_hash
        except HfHubHTTPError as error:
            if not _is_passing(error.response.status_code):
                raise
        return get_hf_file_metadata(url, retry_on_errors=True).commit_hash


def file_digest(path: Path) -> str:
    status = path.stat()
    return _digest(path, status.st_size, status.st_mtime_ns)


@cache
def _digest(path: Path, size: int, modified: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _is_passing(status: int) -> bool:
    return status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR


def _cache_folder() -> Path:
    """By the client's own rules."""
    home = os.environ.get("HF_HOME", f"{os.environ.get('XDG_CACHE_HOME', '~/.cache')}/huggingface")
    folder = os.environ.get("HF_HUB_CACHE", os.environ.get("HUGGINGFACE_HUB_CACHE", f"{home}/hub"))
    return Path(os.path.expandvars(folder)).expanduser()
