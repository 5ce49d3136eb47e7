"""An image as a leaf: it moves, fades and dims like any shape, and the fast renderer can draw it."""

import hashlib

import cairo
import cv2
import numpy as np
from numpy.typing import NDArray

from gpuscenes.engine.raster import Raster
from gpuscenes.geometry import Box, to_scene
from gpuscenes.parts.shapes import rect_curves


class Picture(Raster):
    """`pixels` is height × width × RGBA in bytes, and is stretched over `box`."""

    def __init__(self, pixels: NDArray[np.uint8], box: Box) -> None:
        super().__init__(fill_opacity=1, stroke_width=0)
        self.points = to_scene(rect_curves(box, radius=0))
        self._pixels = cv2.cvtColor(np.ascontiguousarray(pixels), cv2.COLOR_RGBA2mRGBA)
        self._identity = hashlib.sha1(self._pixels.tobytes()).hexdigest(), pixels.shape
        # Never drawn: it tells the frame check what a label on top has behind it.
        self.fill_rgbas = np.array([[*np.divide(cv2.mean(pixels)[:3], 255), 1]])

    def content(self) -> object:
        return self._identity

    def rasterize(self, view: cairo.Matrix, width: int, height: int) -> cairo.ImageSurface | None:
        corners = np.array([view.transform_point(x, y) for x, y in self.points[[0, 4, 8, 12], :2]])
        left, top = np.clip(np.floor(corners.min(axis=0)), 0, (width, height)).astype(int).tolist()
        right, bottom = np.clip(np.ceil(corners.max(axis=0)), 0, (width, height)).astype(int).tolist()
        across, down = corners[1] - corners[0], corners[3] - corners[0]
        if left == right or top == bottom or abs(across[0] * down[1] - across[1] * down[0]) < 0.01:
            return None
        rows, columns = self._pixels.shape[:2]
        source = cairo.ImageSurface.create_for_data(self._pixels.data, cairo.FORMAT_ARGB32, columns, rows)
        image = cairo.ImageSurface(cairo.FORMAT_ARGB32, right - left, bottom - top)
        image.set_device_offset(-left, -top)
        context = cairo.Context(image)
        context.transform(cairo.Matrix(*across / columns, *down / rows, *corners[0]))
        context.set_source_surface(source)
        context.get_source().set_extend(cairo.EXTEND_PAD)
        context.rectangle(0, 0, columns, rows)
        context.fill()
        return image
