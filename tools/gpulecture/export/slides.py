"""PowerPoint: each beat's clip on a slide of its own, with its words as the speaker's notes."""

import re
import uuid
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from lxml import etree
from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.oxml.ns import qn
from pptx.util import Inches, Pt

from gpulecture.export.context import ASSETS, ExportContext, batches, richest
from gpulecture.export.cutting import ClipsJob
from gpulecture.jobs.progress import counted
from gpulecture.problems import Place, Problem
from gpulecture.render.manifest import ManifestBeat, ManifestChapter
from gpuscenes.quality import Quality

_WIDTH, _HEIGHT = 12_192_000, 6_858_000
_MARGIN = Inches(0.7)
_TITLE_SLIDE, _TITLE_AND_TEXT, _SECTION_HEADER, _TITLE_ONLY = 0, 1, 2, 5
_SECTIONS = "http://schemas.microsoft.com/office/powerpoint/2010/main"
_SECTIONS_EXTENSION = "{521415D9-36F7-43E2-AB2F-B90AF26B5E84}"
_READINGS_TO_A_SLIDE = 4
# H.264, table A-1: level 5.1 allows 983,040 macroblocks of 16×16 pixels a second.
_LEVEL_5_1_PIXEL_RATE = 983_040 * 256


def write(export: ExportContext) -> None:
    manifest = export.manifest
    beats = [beat for chapter in manifest.chapters for beat in chapter.beats]
    posters = dict(zip(beats, export.stills(beats), strict=True))
    clips = _clips(export, beats)
    deck = _blank_deck(export)
    sections = [("Title", [_title_slide(deck, export)])]
    for part, chapters in export.parts:
        if part:
            sections.append((part, [_part_slide(deck, export, part, chapters)]))
        for chapter in chapters:
            slides = [
                _beat_slide(deck, chapter.title, beat, clips[beat], posters[beat], manifest.fps)
                for beat in chapter.beats
            ]
            sections.append((chapter.title, slides))
    if manifest.reading:
        starts = range(0, len(manifest.reading), _READINGS_TO_A_SLIDE)
        sections.append(("Further reading", [_reading_slide(deck, export, start) for start in starts]))
    _add_sections(deck, sections)
    _list_notes_master(deck)
    deck.save(str(export.stage("slides.pptx")))
    export.warnings += playback_warnings(Quality(manifest.width, manifest.height, manifest.fps))


def playback_warnings(quality: Quality) -> list[Problem]:
    if quality.width * quality.height * quality.fps <= _LEVEL_5_1_PIXEL_RATE:
        return []
    message = (
        "These clips are beyond H.264 level 5.1, the highest that Windows' own decoder promises, "
        "so PowerPoint may not play them there. Export slides from a render at `--quality hd`."
    )
    return [Problem(Place("slides.pptx"), message, "warning")]


def _clips(export: ExportContext, beats: list[ManifestBeat]) -> dict[ManifestBeat, Path]:
    groups = batches(beats)
    jobs = [
        ClipsJob(export.video, export.manifest.fps, tuple((beat.start_frame, beat.frames) for beat in group))
        for group in groups
    ]
    folders = export.run(f"Cutting {counted(len(beats), 'clip')}", jobs)
    return {
        beat: folder / f"{beat.start_frame}.mp4"
        for group, folder in zip(groups, folders, strict=True)
        for beat in group
    }


def _blank_deck(export: ExportContext) -> Any:
    """Wide, and with the lecture's colours and font as its theme, so that a teacher's own slides match."""
    deck: Any = Presentation()
    master, stretch = deck.slide_master, _WIDTH / deck.slide_width
    deck.slide_width, deck.slide_height = _WIDTH, _HEIGHT
    deck.element.sldSz.attrib.pop("type", None)
    for page in (master, *deck.slide_layouts):
        for shape in page.placeholders:
            if shape.element.spPr.xfrm is not None:
                shape.left, shape.width = round(shape.left * stretch), round(shape.width * stretch)
    theme = next(link.target_part for link in master.part.rels.values() if link.reltype.endswith("/theme"))
    text = theme.blob.decode().replace('<a:latin typeface="Calibri"', '<a:latin typeface="Inter"')
    slots = {"lt1": "background", "dk1": "text", "lt2": "panel", "dk2": "secondary", "hlink": "link"}
    accents = ("lanes", "off_chip", "on_chip", "tensor", "control", "waste")
    slots |= {"folHlink": "link"} | {f"accent{number}": role for number, role in enumerate(accents, 1)}
    for slot, role in slots.items():
        color = f'<a:{slot}><a:srgbClr val="{export.colors[role][1:]}"/></a:{slot}>'
        text = re.sub(f"<a:{slot}>.*?</a:{slot}>", color, text, flags=re.DOTALL)
    theme.blob = text.encode()
    properties = deck.core_properties
    properties.title, properties.author = export.manifest.title, export.manifest.presenter
    properties.created = properties.modified = datetime.fromtimestamp(export.video.stat().st_mtime, UTC)
    properties.comments = properties.last_modified_by = ""
    return deck


def _title_slide(deck: Any, export: ExportContext) -> Any:
    slide = deck.slides.add_slide(deck.slide_layouts[_TITLE_SLIDE])
    title, width = export.manifest.title, Inches(5.4)
    _set(slide.shapes.title, Inches(0.7), Inches(3.3), width, MSO_ANCHOR.BOTTOM)
    size = 54 if len(title) < 30 else 36 if len(title) < 80 else 22
    _add_line(slide.shapes.title, title, size, export.theme.text).font.bold = True
    _set(slide.placeholders[1], Inches(4.1), Inches(2.5), width)
    _add_line(slide.placeholders[1], export.byline, 18, export.theme.secondary)
    picture = slide.shapes.add_picture(str(richest(export.covers())), Inches(6.3), 0, width=Inches(6.4))
    picture.top = (_HEIGHT - picture.height) // 2
    picture.line.color.rgb = RGBColor.from_string(export.theme.edge[1:])
    return slide


def _part_slide(deck: Any, export: ExportContext, part: str, chapters: list[ManifestChapter]) -> Any:
    slide = deck.slides.add_slide(deck.slide_layouts[_SECTION_HEADER])
    title, body, width = slide.shapes.title, slide.placeholders[1], _WIDTH - 2 * _MARGIN
    _set(title, Inches(0.7), Inches(2.8), width, MSO_ANCHOR.BOTTOM)
    _add_line(title, part, 48 if len(part) < 60 else 28, export.theme.lanes).font._rPr.set("cap", "none")
    _set(body, Inches(3.7), Inches(3.2), width)
    _add_line(body, " · ".join(chapter.title for chapter in chapters), 20, export.theme.secondary)
    return slide


def _beat_slide(deck: Any, title: str, beat: ManifestBeat, clip: Path, poster: Path, fps: int) -> Any:
    """The clip covers the title, which is there for the outline and for screen readers."""
    slide = deck.slides.add_slide(deck.slide_layouts[_TITLE_ONLY])
    slide.shapes.title.text = title
    movie = slide.shapes.add_movie(str(clip), 0, 0, _WIDTH, _HEIGHT, str(poster), "video/mp4")
    movie.element.nvPicPr.cNvPr.set("descr", beat.text)
    timing = (ASSETS / "autoplay.xml").read_text("utf-8").replace("SHAPE", str(movie.shape_id))
    timing = timing.replace("MILLISECONDS", str(1000 * beat.frames // fps))
    slide.element.replace(slide.element.find(qn("p:timing")), etree.fromstring(timing))
    slide.notes_slide.notes_text_frame.text = beat.text
    return slide


def _reading_slide(deck: Any, export: ExportContext, start: int) -> Any:
    slide = deck.slides.add_slide(deck.slide_layouts[_TITLE_AND_TEXT])
    title, body = slide.shapes.title, slide.placeholders[1]
    _set(title, Inches(0.5), Inches(0.9), _WIDTH - 2 * _MARGIN)
    _add_line(title, "Further reading", 36, export.theme.text).font.bold = True
    _set(body, Inches(1.5), Inches(5.5), _WIDTH - 2 * _MARGIN)
    for entry in export.manifest.reading[start : start + _READINGS_TO_A_SLIDE]:
        _add_line(body, entry.title, 22, export.theme.text, space=22)
        if entry.author:
            _add_line(body, entry.author, 16, export.theme.secondary)
        if entry.link:
            _add_line(body, entry.link, 16, export.theme.link).hyperlink.address = entry.link
    return slide


def _set(shape: Any, top: int, height: int, width: int, anchor: MSO_ANCHOR = MSO_ANCHOR.TOP) -> None:
    shape.left, shape.top, shape.width, shape.height = _MARGIN, top, width, height
    shape.text_frame.vertical_anchor = anchor


def _add_line(shape: Any, text: str, size: int, color: str, space: int = 2) -> Any:
    """A paragraph with no bullet. Returns its run of text."""
    frame = shape.text_frame
    paragraph = frame.add_paragraph() if frame.text else frame.paragraphs[0]
    paragraph.alignment, paragraph.space_before = PP_ALIGN.LEFT, Pt(space)
    style = paragraph._p.get_or_add_pPr()
    style.attrib.update({"marL": "0", "indent": "0"})
    etree.SubElement(style, qn("a:buNone"))
    run = paragraph.add_run()
    run.text, run.font.size, run.font.color.rgb = text, Pt(size), RGBColor.from_string(color[1:])
    return run


def _list_notes_master(deck: Any) -> None:
    """python-pptx adds the notes' master without listing it, and Keynote is reported to refuse that."""
    link = next(link for link in deck.part.rels.values() if link.reltype.endswith("/notesMaster"))
    listing = etree.SubElement(deck.element, qn("p:notesMasterIdLst"))
    etree.SubElement(listing, qn("p:notesMasterId"), {qn("r:id"): link.rId})
    deck.element.sldMasterIdLst.addnext(listing)


def _add_sections(deck: Any, sections: list[tuple[str, list[Any]]]) -> None:
    """One for each chapter, so that hundreds of slides fold up. python-pptx has no call for this."""
    extensions = deck.element.find(qn("p:extLst"))
    if extensions is None:
        extensions = etree.SubElement(deck.element, qn("p:extLst"))
    extension = etree.SubElement(extensions, qn("p:ext"), uri=_SECTIONS_EXTENSION)
    listing = etree.SubElement(extension, f"{{{_SECTIONS}}}sectionLst", nsmap={"p14": _SECTIONS})
    ids = iter(deck.element.sldIdLst)
    for number, (name, slides) in enumerate(sections, 1):
        identity = f"{{{str(uuid.UUID(int=number)).upper()}}}"
        section = etree.SubElement(listing, f"{{{_SECTIONS}}}section", name=name, id=identity)
        members = etree.SubElement(section, f"{{{_SECTIONS}}}sldIdLst")
        for _ in slides:
            etree.SubElement(members, f"{{{_SECTIONS}}}sldId", id=next(ids).get("id"))
