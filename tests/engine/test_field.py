import manim as m
import numpy as np
import pytest

from gpuscenes.engine.recording import quiet_manim, snapshot
from gpuscenes.geometry import FRAME, Box
from gpuscenes.motion.presence import Appear, Dim, Vanish
from gpuscenes.motion.travel import Zoom
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.quality import Quality
from gpuscenes.stage.flat_scene import FlatScene
from support.frames import drawn, psnr, scene_of

QUARTER = Quality(480, 270, 10)
RANDOM = np.random.default_rng(7)
NESTED = subdivide(subdivide((101.3, 90.6, 1500, 800), 2, 3, gap=33), 4, 8, gap=5.5)
SEAMLESS = subdivide((-50.5, 300.2, 333, 222), 40, 90)
SCATTERED = subdivide((0, 0, 1920, 1080), 10, 10, gap=50) + RANDOM.random((100, 4)) * 20


def area_average(cells, rgbas, background):
    """Each pixel as the sum of every cell's colour times the part of the pixel that it covers."""
    xs, ys = np.arange(QUARTER.width), np.arange(QUARTER.height)
    left, top, width, height = (cells / 4).T[:, :, None]
    across = (np.minimum(xs + 1, left + width) - np.maximum(xs, left)).clip(0)
    down = (np.minimum(ys + 1, top + height) - np.maximum(ys, top)).clip(0) * rgbas[:, 3:]
    channels = [(down * (rgbas[:, [c]] - background)).T @ across + background for c in range(3)]
    return np.dstack(channels) * 255


@pytest.mark.parametrize("cells", [NESTED, SEAMLESS, SCATTERED], ids=["nested", "seamless", "scattered"])
@pytest.mark.parametrize(("zoom", "opacity"), [(1, 1), (0.31, 0.5), (2.7, 1)])
def test_pixels_are_the_area_average_of_the_cells(cells, zoom, opacity):
    rgbas = np.random.default_rng(3).random((len(cells), 4))
    field = Field(cells, rgbas).scale(zoom, about_point=m.ORIGIN).set_opacity(opacity)
    centre = np.array([960, 540, 0, 0])
    moved = (cells - centre) * zoom + centre
    expected = area_average(moved, rgbas * [1, 1, 1, opacity], 0.2)
    assert np.abs(snapshot([field], "#333333", QUARTER) - expected).max() < 3
    assert field.cells == pytest.approx(moved)


def test_it_looks_like_the_same_rectangles_drawn_by_manim():
    rgbs = np.random.default_rng(4).random((len(NESTED), 3))
    camera = m.Camera(pixel_width=1920, pixel_height=1080)
    camera.capture_mobjects(
        m.Rectangle(m.ManimColor(rgb), h / 135, w / 135, fill_opacity=1, stroke_width=0).move_to(
            ((x - 960) / 135, (540 - y) / 135, 0), m.UL
        )
        for (x, y, w, h), rgb in zip(NESTED, rgbs, strict=True)
    )
    assert (
        psnr(snapshot([Field(NESTED, rgbs)], m.BLACK, Quality(1920, 1080, 30)), camera.pixel_array[..., :3])
        >= 50
    )


@pytest.mark.parametrize("renderer", ["fast", "stock"])
def test_motions_fade_and_zoom_it(renderer):
    rgbas = np.random.default_rng(5).random((len(NESTED), 4))

    def construct(scene):
        field = Field(NESTED, rgbas)
        for motion in (
            Appear(field),
            Dim(field, level=0.4),
            Zoom(field, Box(0, 0, 960, 540), FRAME),
            Vanish(field),
        ):
            scene.play_frames(motion, 2)
            scene.hold_frames(1)

    frames = drawn(scene_of(construct, FlatScene), renderer, QUARTER).frames
    for index, zoom, opacity in [(0, 1, 0), (1, 1, 0.5), (2, 1, 1), (5, 1, 0.4), (8, 2, 0.4), (11, 2, 0)]:
        assert np.abs(frames[index] - area_average(NESTED * zoom, rgbas * [1, 1, 1, opacity], 0)).max() < 3


def test_manim_draws_it_with_its_own_renderer():
    with quiet_manim(QUARTER):
        scene = FlatScene()
        scene.add(Field(FRAME.columns(2), [(1, 0, 0), (0, 0, 1)]))
        scene.render()
    assert scene.camera.pixel_array[100, [100, 400], :3].tolist() == [[255, 0, 0], [0, 0, 255]]


def test_nested_grids_number_their_cells_group_by_group_and_row_by_row():
    cells = subdivide(subdivide((10, 20, 110, 22), 1, 2, gap=10), 2, 2, gap=2)
    assert cells.tolist() == [[left + x, y, 24, 10] for left in (10, 70) for y in (20, 32) for x in (0, 26)]


def test_a_copy_keeps_its_own_colours():
    field = Field(NESTED, "#FF0000")
    copy = field.copy().paint((0, 0, 1))
    assert field.colors[0].tolist() == [1, 0, 0, 1]
    assert copy.colors[-1].tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize("change", [lambda f: f.scale(0), lambda f: f.shift(30 * m.UP), lambda f: f.fade(1)])
def test_a_field_that_is_out_of_sight_leaves_no_mark(change):
    assert not snapshot([change(Field(NESTED, "#FFFFFF"))], m.BLACK, QUARTER).any()


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Field(NESTED, np.ones((5, 3))), "192 cells"),
        (lambda: Field([], "#FFFFFF"), "one or more rows"),
        (lambda: Field([(0, 0, 0, 5)], "#FFFFFF"), "above zero"),
        (lambda: subdivide((0, 0, 10, 10), 4, 4, gap=5), "no room"),
    ],
)
def test_mistakes_are_named(build, message):
    with pytest.raises(ValueError, match=message):
        build()
