"""Checksums, atomic writes, and plain words for a file system's refusals."""

import errno
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gpulecture.problems import BuildError

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def checksum(path: Path) -> str:
    """The file's length and CRC-32, such as `1024-0a1b2c3d`."""
    size = crc = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            size += len(block)
            crc = zlib.crc32(block, crc)
    return f"{size}-{crc:08x}"


@contextmanager
def writing_to(folder: Path, remedy: str) -> Iterator[None]:
    """Turns a file system's refusal into a `BuildError`. `remedy` says how to use another folder."""
    try:
        yield
    except OSError as error:
        if error.errno in _NO_ROOM:
            raise BuildError(
                f"The disk is full: there is no space left for {folder} ({error.strerror}). Free some space "
                f"(`gpulecture clean` prunes the cache) or {remedy}, then run this again. "
                "Finished clips are kept."
            ) from error
        raise BuildError(f"Cannot use {folder}: {error}. Mend that or {remedy}.") from error
