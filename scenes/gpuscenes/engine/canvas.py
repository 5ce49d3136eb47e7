"""Keeps a camera's frame up to date by redrawing only what changed since the last one."""

from collections.abc import Iterable
from operator import attrgetter

import cairo
import numpy as np
from manim import Camera, Mobject, PMobject, VMobject
from manim.mobject.types.image_mobject import AbstractImageMobject

from gpuscenes.engine.leaves import Leaf, style_of
from gpuscenes.engine.raster import Context, MovingRasterCamera, RasterCamera, StageCamera
from gpuscenes.engine.regions import Boxes, Region, cover, enclose, overlaps

# Anything else with points, such as a ValueTracker, leaves no mark.
DRAWN = (VMobject, PMobject, AbstractImageMobject)
NOWHERE = (np.inf, np.inf, -np.inf, -np.inf)

# Rough costs, in pixels cleared and converted, for choosing between many rectangles and one.
REGION_COST = 15_000
LEAF_COST = 4_000


def drawing_order(roots: Iterable[Mobject], use_z_index: bool) -> list[Mobject]:
    """The mobjects to draw, back to front. One that is listed twice is drawn in its later place."""
    found: list[Mobject] = []

    def visit(mobjects: Iterable[Mobject]) -> None:
        for mobject in mobjects:
            if len(mobject.points) and isinstance(mobject, DRAWN):
                found.append(mobject)
            if mobject.submobjects:
                visit(mobject.submobjects)

    visit(roots)
    if len(set(found)) < len(found):
        found = list(dict.fromkeys(reversed(found)))[::-1]
    return sorted(found, key=attrgetter("z_index")) if use_z_index else found


class Canvas:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        # Any other camera may project, warp or draw in its own way.
        self._flat = type(camera) in (RasterCamera, StageCamera, MovingRasterCamera)
        self._whole = Region(0, 0, camera.pixel_width, camera.pixel_height)
        self._forget()

    def _forget(self) -> None:
        self._mobjects: list[Mobject] = []
        self._leaves: list[Leaf] = []
        self._boxes: Boxes = np.empty((0, 4))
        self._view: cairo.Matrix | None = None
        self._background: object = None

    def update(self, roots: list[Mobject]) -> list[Region]:
        """Brings `camera.pixel_array` up to date, and says which parts of it were redrawn."""
        camera = self._camera
        viewfinder = getattr(camera, "viewfinder", None)
        mobjects = list(viewfinder()) if viewfinder else drawing_order(roots, camera.use_z_index)
        stale: list[Boxes] = []
        if not self._flat or not self._arrange(mobjects, stale):
            self._forget()
            camera.reset()
            camera.capture_mobjects(roots)
            return [self._whole]

        context = camera.get_cairo_context(camera.pixel_array)
        view = context.get_matrix()
        changed = self._find_changes()
        if view != self._view or camera.background is not self._background:
            self._view, self._background = view, camera.background
            changed = list(range(len(mobjects)))
            for leaf in self._leaves:
                leaf.forget_shape()
            stale.append(np.array([self._whole], float))
        if changed:
            stale.append(self._boxes[changed])
            self._boxes[changed] = self._measure([self._leaves[index] for index in changed], view)
            stale.append(self._boxes[changed])
        regions = cover(np.vstack(stale), self._whole.right, self._whole.bottom) if stale else []
        return self._redraw(context, regions) if regions else []

    def _arrange(self, mobjects: list[Mobject], stale: list[Boxes]) -> bool:
        """Follows additions, removals and reordering. False if only Manim can draw one of the mobjects."""
        if mobjects != self._mobjects:
            vectors = [mobject for mobject in mobjects if isinstance(mobject, VMobject)]
            if len(vectors) < len(mobjects):
                return False
            before = {mobject: index for index, mobject in enumerate(self._mobjects)}
            sources = np.array([before.pop(mobject, -1) for mobject in mobjects], int)
            kept = sources[sources >= 0]
            stale += [self._boxes[list(before.values())], self._boxes[kept[kept != np.sort(kept)]]]
            self._boxes = np.vstack([self._boxes, NOWHERE])[sources]
            self._leaves = [
                self._leaves[source] if source >= 0 else Leaf(mobject)
                for source, mobject in zip(sources.tolist(), vectors, strict=True)
            ]
            self._mobjects = mobjects
        return not any(
            leaf.mobject.background_image or leaf.mobject.n_points_per_cubic_curve != 4
            for leaf in self._leaves
        )

    def _find_changes(self) -> list[int]:
        changed = []
        for index, leaf in enumerate(self._leaves):
            points, style = leaf.mobject.points.tobytes(), style_of(leaf.mobject)
            moved, restyled = points != leaf.points, style != leaf.style
            if moved:
                leaf.points = points
                leaf.forget_shape()
            if restyled:
                leaf.restyle(style)
            if moved or restyled:
                changed.append(index)
        return changed

    def _measure(self, leaves: list[Leaf], view: cairo.Matrix) -> Boxes:
        """A box around each leaf's ink. A curve stays within the box of its control points."""
        outlines = [leaf.mobject.points for leaf in leaves]
        counts = np.array([len(points) for points in outlines])
        points, starts = np.concatenate(outlines), counts.cumsum() - counts
        low, high = np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)
        reach = np.array([leaf.reach for leaf in leaves]) * self._camera.cairo_line_width_multiple
        boxes: Boxes = np.column_stack(
            [
                (low[:, 0] - reach) * view.xx + view.x0 - 1,
                (high[:, 1] + reach) * view.yy + view.y0 - 1,
                (high[:, 0] + reach) * view.xx + view.x0 + 1,
                (low[:, 1] - reach) * view.yy + view.y0 + 1,
            ]
        )
        finite = np.isfinite(low).all(axis=1) & np.isfinite(high).all(axis=1)
        boxes[~(finite & (counts >= 4) & [leaf.visible for leaf in leaves])] = NOWHERE
        return boxes

    def _redraw(self, context: Context, regions: list[Region]) -> list[Region]:
        camera = self._camera
        assert camera.background is not None
        options = [regions, [enclose(regions)]] if len(regions) > 1 else [regions]
        regions, touched = min(
            ((option, overlaps(option, self._boxes)) for option in options),
            key=lambda plan: sum(region.area + REGION_COST for region in plan[0]) + LEAF_COST * plan[1].sum(),
        )
        view = context.get_matrix()
        for region, row in zip(regions, touched, strict=True):
            camera.pixel_array[region.slices] = camera.background[region.slices]
            context.new_path()
            context.identity_matrix()
            context.rectangle(region.left, region.top, region.right - region.left, region.bottom - region.top)
            context.clip()
            context.set_matrix(view)
            for index in np.flatnonzero(row).tolist():
                self._leaves[index].draw(context, camera, self._boxes[index])
            context.reset_clip()
        return regions
