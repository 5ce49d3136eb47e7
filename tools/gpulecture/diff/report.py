"""The differences as text to read."""

from collections.abc import Iterator, Sequence

from gpulecture.diff.changes import (
    ChapterChange,
    ClaimChange,
    Differences,
    FigureChange,
    SentenceChange,
    SettingChange,
)
from gpulecture.jobs.progress import counted

_FATES = {
    "fails": "now fails",
    "holds": "holds again",
    "still-fails": "still fails",
    "added": "added",
    "removed": "removed",
}


def report(found: Differences) -> str:
    """The claims and the totals come last, where a long report leaves them in view."""
    sections = {
        "Settings": _table(found.settings),
        "Figures": _table([figure for figure in found.figures if figure.chapter is None]),
        "Chapters": [line for chapter in found.chapters for line in _chapter(chapter, found)][1:],
        "Claims": [line for claim in found.claims for line in _claim(claim)],
    }
    blocks = [
        "\n".join([title, *(f"  {line}".rstrip() for line in lines)])
        for title, lines in sections.items()
        if lines
    ]
    return "\n\n".join([*blocks, _totals(found)]) if blocks else "Nothing changes."


def _table(changes: Sequence[SettingChange | FigureChange]) -> list[str]:
    width = min(40, max((len(change.name) for change in changes), default=0))
    return [f"{each.name:{width}}  {each.before or 'none'} → {each.after or 'none'}" for each in changes]


def _chapter(chapter: ChapterChange, found: Differences) -> Iterator[str]:
    what = [
        f"picture from beat {chapter.picture_from}" if each == "picture" else each for each in chapter.what
    ]
    yield ""
    yield f"{chapter.number}. {chapter.title} ({chapter.id}): {', '.join(what) or chapter.change}"
    lines = _table([figure for figure in found.figures if figure.chapter == chapter.id])
    lines += [line for each in found.sentences if each.chapter == chapter.id for line in _sentence(each)]
    yield from (f"  {line}" for line in lines)


def _sentence(sentence: SentenceChange) -> Iterator[str]:
    what = ", ".join(sentence.what) or sentence.change
    yield f"beat {sentence.beat}, {sentence.file}:{sentence.line}: {what}"
    if sentence.before == sentence.after:
        yield f"    {sentence.after}"
    else:
        yield from (
            f"  {sign} {text}" for sign, text in (("-", sentence.before), ("+", sentence.after)) if text
        )


def _claim(claim: ClaimChange) -> Iterator[str]:
    yield f"{claim.file}:{claim.line}: {_FATES[claim.change]}: {claim.claim}"
    yield f'  {claim.chapter}, beat {claim.beat}: "{claim.text}"'
    before, after = (verdict.values if verdict else {} for verdict in (claim.before, claim.after))
    for side in before | after:
        values = dict.fromkeys(each[side] for each in (before, after) if side in each)
        yield f"  {side}: {' → '.join(values)}"


def _totals(found: Differences) -> str:
    failing = sum(claim.after is not None and not claim.after.holds for claim in found.claims)
    chapters = f"{len(found.chapters)} of {counted(len(found.chapters) + len(found.unchanged), 'chapter')}"
    counts = f"{counted(len(found.figures), 'figure')}, {counted(len(found.sentences), 'sentence')}"
    return f"Changed: {counts}, {chapters}. False claims: {failing}."
