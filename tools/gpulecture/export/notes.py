"""The handout: key frames beside the words, and each chapter's figures with their sources."""

import json
import re
import shutil
from dataclasses import asdict
from pathlib import Path
from typing import Any

import typst

from gpulecture.export.context import ASSETS, ExportContext, passages, richest
from gpulecture.export.notes_fonts import choose_fonts
from gpulecture.problems import Place, Problem
from gpulecture.render.figure_notes import FigureNote
from gpulecture.render.manifest import ManifestChapter

_CONTEXT = 5
_MOST_NAMED = 20


def write(export: ExportContext) -> None:
    """Words reach Typst as JSON, so none is ever read as markup."""
    manifest, root = export.manifest, export.runner.workspace
    sources: dict[str, int] = {}

    def inside(picture: Path) -> str:
        return picture.relative_to(root).as_posix()

    chapters = [
        {
            "title": chapter.title,
            "part": chapter.part,
            "time": export.time(chapter.start_frame),
            "passages": [
                {"picture": inside(picture), "beats": [beat.text for beat in beats]}
                for picture, beats in zip(pictures, passages(chapter), strict=True)
            ],
            "figures": _figures(chapter, sources),
        }
        for chapter, pictures in zip(manifest.chapters, export.key_frames(), strict=True)
    ]
    content = {
        "title": manifest.title,
        "presenter": manifest.presenter,
        "byline": export.byline,
        "cover": inside(richest(export.covers())),
        "colors": export.colors,
        "chapters": chapters,
        "sources": list(sources),
        "reading": [asdict(entry) for entry in manifest.reading],
    }
    text = json.dumps(content, ensure_ascii=False)
    with export.runner.cache.guarded():
        (root / "notes.json").write_text(text, "utf-8")
        (root / "fonts").mkdir()
        for face, font in export.theme.fonts.items():
            (root / "fonts" / f"{face}.ttf").write_bytes(font.content)
        template = shutil.copyfile(ASSETS / "notes.typ", root / "notes.typ")
    fonts, missing = choose_fonts(text, root / "fonts")
    if missing:
        export.warnings.append(_undrawn(missing, export.outputs.folder / "notes.pdf"))
    pdf = typst.compile(template, root=root, font_paths=fonts)
    export.stage("notes.pdf").write_bytes(pdf)


def _undrawn(characters: list[str], path: Path) -> Problem:
    named = ", ".join(f"{each} (U+{ord(each):04X})" for each in characters[:_MOST_NAMED])
    more = f" and {len(characters) - _MOST_NAMED} more" * (len(characters) > _MOST_NAMED)
    message = f"No font here has {named}{more}, so they are empty boxes. Install one that does, such as Noto."
    return Problem(Place(str(path)), message, "warning")


def _figures(chapter: ManifestChapter, sources: dict[str, int]) -> list[dict[str, Any]]:
    """Each once. `sources` gains a number for each citation that is new."""
    rows: dict[str, dict[str, Any]] = {}
    for beat in chapter.beats:
        for figure in beat.figures:
            cited = [given.source for given in figure.givens if given.source]
            first = figure.arithmetic[0].in_values if figure.arithmetic else figure.value
            kinds = {given.kind for given in figure.givens} & {"illustrative", "what-if", "inherited"}
            rests_on = (
                f" Rests on {' and '.join(sorted(kinds))} figures." if kinds and figure.arithmetic else ""
            )
            row = {
                "said": beat.text[figure.start : figure.end],
                **_context(beat.text, figure),
                "meaning": figure.meaning,
                "arithmetic": f"{first} = {figure.value}" if first != figure.value else "",
                "origin": figure.origin + rests_on,
                "sources": sorted({sources.setdefault(source, len(sources) + 1) for source in cited}),
            }
            rows.setdefault(figure.expression, row)
    return list(rows.values())


def _context(text: str, figure: FigureNote) -> dict[str, str]:
    """A few words of its sentence on each side, which say what the figure is a figure of."""
    before = re.split(r"(?<=[.!?]) ", text[: figure.start])[-1].split(" ")
    after = re.split(r"(?<=[.!?]) ", text[figure.end :])[0].split(" ")
    return {
        "before": "… " * (len(before) > _CONTEXT) + " ".join(before[-_CONTEXT:]),
        "after": " ".join(after[:_CONTEXT]) + " …" * (len(after) > _CONTEXT),
    }
