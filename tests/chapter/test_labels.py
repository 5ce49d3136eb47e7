import numpy as np
import pytest
from fontTools.ttLib import TTFont

from gpuscenes.fonts import font_path, shape_text, text_width, wrapped
from gpuscenes.geometry import Box
from gpuscenes.parts.label import Label
from gpuscenes.parts.paint import box_of, shift
from gpuscenes.widgets.listing import Listing
from support.scenes import theme

WHITE = "#FFFFFF"


def test_the_packaged_fonts_are_the_ones_drawn():
    # JetBrains Mono's published advance is 600 of 1,000 units.
    assert text_width("0123456789", 50, "mono") == pytest.approx(300)
    inter = TTFont(font_path("regular"))
    capital = inter["OS/2"].sCapHeight / inter["head"].unitsPerEm
    assert box_of(Label("H", WHITE, 100)).height == pytest.approx(100 * capital, abs=0.1)


@pytest.mark.parametrize("text", ["i < n && x", "a // b", "$5", "<b>x</b>", "efficient", "a -> b", "\\frac"])
def test_text_stays_text(text):
    alone = sum(len(shape_text(character, "regular").points) for character in text)
    assert len(Label(text, WHITE).points) == alone


def test_a_counter_keeps_its_place_through_any_number_of_changes():
    counted, direct = (
        shift(Label("0", WHITE, tabular=True).at((500, 300), "right"), 7.3, 2) for _ in range(2)
    )
    for number in range(300):
        counted.set_text(f"{number * 37:,}")
    np.testing.assert_array_equal(counted.set_text("16,896").points, direct.set_text("16,896").points)
    assert box_of(counted).right == pytest.approx(507.3, abs=3)


def test_wide_text_shrinks_to_fit_but_stays_legible():
    assert box_of(Label("shared memory", WHITE, 48, max_width=260)).width <= 260
    assert Label("shared memory", WHITE, 48, max_width=40).size == 26


def test_wrapping_keeps_every_word_within_the_width():
    text = "one instruction is issued to every active thread"
    assert wrapped(text, 32, 300).split() == text.split()
    assert text_width(wrapped(text, 32, 300), 32) <= 300


def test_a_listing_shows_each_character_once_in_its_own_column():
    code = "  if (i < 32) y[i] = 0.5f; // guard"
    inks = Listing(Box(80, 200, 900, 60), [code], theme()).lines[0]
    columns = zip(*(label.text.ljust(len(code)) for label in inks), strict=True)
    assert len(inks) > 2
    assert "".join("".join(column).strip() or " " for column in columns) == code
