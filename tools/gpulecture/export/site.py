"""The course site: a static folder that needs no server and no network."""

from PIL import Image
from webvtt import from_string
from webvtt.errors import MalformedCaptionError, MalformedFileError

from gpulecture.export.context import ASSETS, ExportContext
from gpulecture.export.cutting import save_jpeg
from gpulecture.export.labs import write_labs
from gpulecture.export.pages import write_page
from gpulecture.problems import InputError, Place, Problem
from gpulecture.render.timeline import LEAD_IN
from gpuscenes.fonts import font_path

_ASSETS = ("site.css", "site.js", "search.js", "lecture.js", "lab.js")
_THUMBNAIL = (480, 270)


def write(export: ExportContext) -> None:
    write_labs(export)
    export.copy(export.video, "site/lecture.mp4")
    for name in _ASSETS:
        export.copy(ASSETS / name, f"site/assets/{name}")
    for name, font in (("inter", font_path("regular")), ("jetbrains-mono", font_path("mono"))):
        export.copy(font, f"site/assets/{name}.ttf")
        export.copy(font.parents[1] / "LICENSE", f"site/assets/{name}-license.txt")
    covers = export.covers()
    export.copy(covers[0], "site/assets/poster.jpg")
    for chapter, cover in zip(export.manifest.chapters, covers, strict=True):
        with Image.open(cover) as picture:
            small = picture.resize(_THUMBNAIL, Image.Resampling.LANCZOS)
        save_jpeg(small, export.stage(f"site/thumbnails/{chapter.id}.jpg"))
    labs = {chapter.id: chapter.lab for chapter in export.script.chapters if chapter.lab}
    write_page(
        export,
        "index.html",
        "lecture.html",
        manifest=export.manifest,
        labs=labs,
        lead_in=LEAD_IN,
        cues=_cues(export),
    )


def _cues(export: ExportContext) -> list[tuple[float, float, str]]:
    """They go into the page, since a browser refuses a `<track>` file to a page opened from disk."""
    path = export.outputs.folder / "lecture.vtt"
    try:
        captions = from_string(path.read_text("utf-8-sig")).captions
    except (MalformedCaptionError, MalformedFileError, UnicodeDecodeError) as error:
        message = f"These captions cannot be read ({error}). Mend them, or delete them and render again."
        raise InputError(Problem(Place(str(path)), message)) from error
    return [(_seconds(cue.start), _seconds(cue.end), cue.raw_text) for cue in captions]


def _seconds(time: str) -> float:
    hours, minutes, seconds = map(float, time.split(":"))
    return round(3600 * hours + 60 * minutes + seconds, 3)
