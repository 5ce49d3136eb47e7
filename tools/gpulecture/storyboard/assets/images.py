"""Reads an image that a storyboard names. An SVG is drawn here, where it can reach no other file."""

import io
import re
import tempfile
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from gpulecture.storyboard.assets.project_files import home_of, project_file
from gpulecture.storyboard.yaml.nodes import Value
from gpulecture.storyboard.yaml.reader import Reader
from gpumodel.errors import ModelError
from gpuscenes.kinds.general.image import ImageFile

MAX_IMAGE_BYTES = 10_000_000
MAX_SVG_BYTES = 2_000_000
MAX_PIXELS = 40_000_000
_PAGE = """#set page(width: auto, height: auto, margin: 0pt, fill: none)
#set text(font: "Inter")
#context {
  let size = measure(image("drawing.svg"))
  let scale = calc.min(2400pt / size.width, 1400pt / size.height)
  image("drawing.svg", width: size.width * scale, height: size.height * scale)
}"""


def read_image(reader: Reader, value: Value, project: Path) -> ImageFile | None:
    path = project_file(reader, value, "image", home_of(value, project), MAX_IMAGE_BYTES)
    if path is None:
        return None
    try:
        return _image(path.read_bytes(), is_svg=path.suffix.lower() == ".svg")
    except ModelError as error:
        reader.error(value.place, f"`{path.name}` {error}")
        return None


@lru_cache(maxsize=16)
def _image(content: bytes, *, is_svg: bool) -> ImageFile:
    from PIL import Image, ImageOps

    content = _drawn(content) if is_svg else content
    try:
        image = Image.open(io.BytesIO(content), formats=("PNG", "JPEG"))
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        upright = ImageOps.exif_transpose(image)
    except Image.DecompressionBombError:
        raise ModelError(f"has more than {MAX_PIXELS:,} pixels. Save it smaller.") from None
    except (OSError, SyntaxError, ValueError):
        raise ModelError("cannot be read as an image. Save it as a PNG, a JPEG or an SVG.") from None
    return ImageFile(sha256(content).hexdigest(), upright.width, upright.height, content)


def _drawn(svg: bytes) -> bytes:
    import fontpkg
    import typst

    if len(svg) > MAX_SVG_BYTES:
        raise ModelError(f"has more than {MAX_SVG_BYTES:,} bytes. Save it as a PNG.")
    with tempfile.TemporaryDirectory() as empty:
        Path(empty, "drawing.svg").write_bytes(svg)
        (page := Path(empty, "page.typ")).write_text(_PAGE, "utf-8")
        fonts = [Path(fontpkg.path("Inter")).parent]
        try:
            png = typst.compile(
                page, root=page.parent, format="png", ppi=72, font_paths=fonts, ignore_system_fonts=True
            )
        except typst.TypstError as error:
            links = re.search("linked image", str(error))
            cause = "it links to another file. Embed that in it" if links else str(error).strip()
            raise ModelError(f"cannot be drawn: {cause}.") from None
    assert isinstance(png, bytes)
    return png
