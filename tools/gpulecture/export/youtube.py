"""What a YouTube upload needs beside the video: a description, captions and a thumbnail."""

from PIL import Image, ImageDraw, ImageFont

from gpulecture.export.context import ExportContext, richest
from gpulecture.export.cutting import StillsJob, save_jpeg
from gpulecture.problems import Place, Problem
from gpulecture.render.youtube import chapter_list
from gpuscenes.fonts import font_path, text_width, wrapped

_DESCRIPTION = "youtube/description.txt"
_MOST_BYTES = 5000
# YouTube refuses a description with angle brackets.
_LOOKALIKES = str.maketrans("<>", "‹›")
_SIZE = (3840, 2160)
_MARGIN = 168
_TITLE_HEIGHT = 600


def write(export: ExportContext) -> None:
    export.write(_DESCRIPTION, _description(export))
    export.copy(export.outputs.folder / "lecture.srt", "youtube/captions.srt")
    save_jpeg(_thumbnail(export), export.stage("youtube/thumbnail.jpg"))


def _description(export: ExportContext) -> str:
    """It has no other time than the chapters', since YouTube would take that for one."""
    manifest = export.manifest
    chapters, warning = chapter_list(manifest)
    blocks = ["\n".join(filter(None, (manifest.title, manifest.presenter))), f"Chapters\n{chapters.strip()}"]
    if manifest.reading:
        entries = (
            " · ".join(filter(None, (each.title, each.author, each.link))) for each in manifest.reading
        )
        blocks.append("\n".join(["Further reading", *entries]))
    text = "\n\n".join(blocks).translate(_LOOKALIKES) + "\n"
    size = len(text.encode())
    too_long = f"YouTube takes {_MOST_BYTES:,} bytes, and this has {size:,}. Shorten it before you paste it."
    for message in filter(None, (warning, too_long * (size > _MOST_BYTES))):
        export.warnings.append(Problem(Place(str(export.outputs.folder / _DESCRIPTION)), message, "warning"))
    return text


def _thumbnail(export: ExportContext) -> Image.Image:
    """The title, above the lecture's richest picture."""
    name = richest(export.covers())
    job = StillsJob(export.video, export.manifest.fps, (int(name.stem),), _SIZE[0])
    (folder,) = export.run("Taking the thumbnail's picture", [job])
    with Image.open(folder / name.name) as frame:
        # Encoding shifts the background a little, and the join must not show.
        page = frame.crop((0, frame.height - 1, 1, frame.height)).resize(_SIZE)
        # Without the chapter's own title above, and the room for captions below.
        picture = frame.crop((0, round(0.13 * frame.height), frame.width, round(0.88 * frame.height)))
    height = _SIZE[1] - _TITLE_HEIGHT - _MARGIN // 2
    picture = picture.resize((picture.width * height // picture.height, height), Image.Resampling.LANCZOS)
    page.paste(picture, ((_SIZE[0] - picture.width) // 2, _TITLE_HEIGHT))
    lines, font = _fitted(export.manifest.title)
    centre = _SIZE[0] // 2, _TITLE_HEIGHT // 2 + 30
    ImageDraw.Draw(page).multiline_text(centre, lines, export.theme.text, font, anchor="mm", align="center")
    return page


def _fitted(title: str) -> tuple[str, ImageFont.FreeTypeFont]:
    width = _SIZE[0] - 2 * _MARGIN
    for size in range(372, 24, -12):
        lines = wrapped(title, size, width, "bold")
        if (
            text_width(lines, size, "bold") <= width
            and 1.2 * size * (lines.count("\n") + 1) < _TITLE_HEIGHT - 90
        ):
            break
    font = ImageFont.truetype(font_path("bold"), size)
    font.set_variation_by_name("Bold")
    return lines, font
