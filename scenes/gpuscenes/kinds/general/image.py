"""An image of the creator's own."""

import io
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class ImageFile:
    """A PNG or JPEG. It travels whole, so a worker needs no file. `identity` stands for it in cache keys."""

    identity: str
    width: int
    height: int
    content: bytes = field(compare=False, repr=False)

    def pixels(self) -> NDArray[np.uint8]:
        """Upright, as height × width × RGBA."""
        from PIL import Image, ImageOps

        image = ImageOps.exif_transpose(Image.open(io.BytesIO(self.content), formats=("PNG", "JPEG")))
        if image.mode.startswith("I"):  # Sixteen-bit grey, which converting would clip to white.
            image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
        image.thumbnail((3840, 2160))
        return np.asarray(image.convert("RGBA"))
