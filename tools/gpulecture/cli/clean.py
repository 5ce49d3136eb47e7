"""`gpulecture clean`."""

import re
from typing import Annotated

import typer

from gpulecture.cli.options import AsJson
from gpulecture.cli.reporting import print_json
from gpulecture.problems import InputError, Place, Problem

_BYTES = {"": 1, "k": 1e3, "m": 1e6, "g": 1e9, "t": 1e12}

OlderThan = Annotated[
    float | None,
    typer.Option("--older-than", metavar="DAYS", min=0, help="Remove what has not been used for this long."),
]
MaxSize = Annotated[
    str | None,
    typer.Option("--max-size", metavar="SIZE", help="Remove the least recently used down to, say, 2GB."),
]
Everything = Annotated[bool, typer.Option("--all", help="Empty the cache.")]


def clean(
    older_than: OlderThan = None,
    max_size: MaxSize = None,
    everything: Everything = False,
    as_json: AsJson = False,
) -> None:
    """Report the cache's size and, if asked, prune it."""
    from rich.filesize import decimal

    from gpulecture.jobs.cache import SHELVES, Cache
    from gpulecture.jobs.progress import counted
    from gpulecture.jobs.pruning import Entry, inventory, prune

    def totals(entries: list[Entry]) -> dict[str, int]:
        return {"files": len(entries), "bytes": sum(entry.size for entry in entries)}

    def in_words(entries: list[Entry]) -> str:
        return f"{counted(len(entries), 'file')}, {decimal(totals(entries)['bytes'])}"

    cache = Cache()
    size = 0 if everything else None if max_size is None else _read_size(max_size)
    pruning = size is not None or older_than is not None
    with cache.guarded():
        removed = prune(cache, days=older_than, size=size) if pruning else []
        kept = inventory(cache)
    if as_json:
        print_json({"cache": str(cache.root), "removed": totals(removed), "kept": totals(kept)})
        return
    print(f"{cache.root} holds {in_words(kept)}")
    for shelf in SHELVES:
        print(f"  {shelf:<13}{in_words([entry for entry in kept if entry.shelf == shelf])}")
    print(
        f"Removed {in_words(removed)}" if pruning else "To prune it, add --older-than, --max-size or --all."
    )


def _read_size(text: str) -> float:
    parts = re.fullmatch(r"(\d+(?:\.\d+)?) ?([kmgt]?)b?", text.strip().lower())
    if parts is None:
        raise InputError(Problem(Place("--max-size"), f"`{text}` is not a size. Write it as 500MB or 2GB."))
    return float(parts[1]) * _BYTES[parts[2]]
