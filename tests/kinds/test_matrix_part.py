import numpy as np
import pytest

from gpuscenes.geometry import Box
from gpuscenes.parts.paint import refit
from gpuscenes.theme import rgb
from gpuscenes.widgets.matrix import Matrix, PrintedMatrix
from support.scenes import theme

THEME = theme()
BOX = Box(100, 200, 500, 300)
VALUES = np.arange(15.0).reshape(3, 5)


def test_a_ragged_tile_covers_its_own_cells_after_a_zoom():
    matrix = refit(Matrix(BOX, VALUES, THEME.lanes, THEME), BOX, Box(0, 0, 250, 150))
    tile = matrix.part(range(2, 4), range(3, 6))
    assert tile.values.tolist() == [[13, 14]]
    assert tile.field.cells == pytest.approx(matrix.field.cells[13:], abs=2)
    assert tile.field.colors == pytest.approx(matrix.field.colors[13:])


def test_larger_values_are_brighter_and_nan_is_empty():
    matrix = Matrix(BOX, VALUES, THEME.lanes, THEME).show(np.nan, 0, 0)
    assert matrix.field.colors[0, :3] == pytest.approx(rgb(THEME.panel))
    assert (np.diff(matrix.field.colors[1:, 1]) > 0).all()


def test_printed_cells_show_their_values():
    matrix = PrintedMatrix(BOX, [[-0.01, np.nan, 0]], THEME.lanes, THEME, digits=1).show(-2.5, 0, 2)
    assert [number.text for number in matrix.numbers[0]] == ["0.0", "", "−2.5"]
