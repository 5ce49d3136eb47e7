import numpy as np
import pytest

from gpulecture.storyboard.loading import load_script
from gpumodel.simulators.shading import light_from, sunlight, trace
from gpuscenes.chapter.clips import survey
from gpuscenes.kinds.credits import Reading
from gpuscenes.kinds.framing.intro.data import LAST_LIGHT
from gpuscenes.parts.paint import box_of
from gpuscenes.theme import rgb
from support.scenes import spec_of, staged, texts
from support.storyboards import errors_of, write_storyboard


def test_the_pixel_sum_on_screen_is_the_renderers():
    stage = staged("intro", "pixel_sum", columns=96)
    assert stage.screen.count == 96 * 42
    rows = [[float(cell[1].text.replace("−", "-")) for cell in row] for row in stage.table.rows]
    assert all(a * b + before == pytest.approx(after, abs=0.0051) for a, b, before, after in rows)
    lit = sunlight(trace(96, 42)[0], light_from(LAST_LIGHT))[stage.data.marked]
    assert rows[-1][3] == pytest.approx(lit, abs=0.02)


def test_bars_are_the_products_of_the_numbers_shown():
    stage = staged(
        "intro", "scores", columns=96, prompt="Once upon a", words=("time", "hill", "star", "cake")
    )
    text, weights = (
        np.array([[float(number.text) for number in row] for row in cells.numbers])
        for cells in (stage.text_cells, stage.weight_cells)
    )
    scores, heights = text[:, 0] @ weights, np.array([box_of(bar).height for bar in stage.bars])
    np.testing.assert_allclose(heights / heights.max(), scores / scores.max(), atol=1e-6)
    assert stage.answer.text == stage.names[heights.argmax()].text == "time"


def test_every_lane_of_the_card_ends_lit():
    stage = staged("intro", "all_lit", gpu="a100-sxm", columns=96)
    assert (stage.field.colors[:, 1] >= rgb(stage.theme.lanes)[1] - 1e-6).sum() == 6912
    assert {"6,912", "× 1.41 billion", "9.75", "trillion"} <= set(texts(stage))
    assert {"108", "× 64", "6,912"} <= set(texts(staged("intro", "whole_die", gpu="a100-sxm", columns=96)))


def test_the_route_is_made_of_the_cards_own_parts():
    stage = staged("further-reading", "attention", gpu="a100-sxm")
    assert len(stage.route.stops[1][0].sms) == 108
    assert "6,912 lanes" in texts(stage)
    assert box_of(stage.route.traveller).center == pytest.approx(stage.route.spots[-1])


def test_the_presenter_is_shown_only_when_there_is_one(tmp_path):
    path = write_storyboard(
        tmp_path, "- say: By ${scene.presenter}.", scene="roadmap", top="presenter: Our team"
    )
    [chapter] = load_script(path).chapters
    assert (chapter.beats[0].text, chapter.spec.parameters.presenter) == ("By Our team.", "Our team")
    assert "Presented by Our team" in texts(staged("roadmap", "why_and_machine", presenter="Our team"))
    assert not any("Presented" in text for text in texts(staged("roadmap", "why_and_machine")))


def test_a_chapter_cannot_name_its_own_presenter(tmp_path):
    [(_, message)] = errors_of(write_storyboard(tmp_path, scene="roadmap", chapter="with: {presenter: Me}"))
    assert "Unknown key `presenter`" in message


@pytest.mark.parametrize(
    ("presenter", "rules"), [("W" * 200, set()), ("先生", {"glyph"})], ids=["long", "odd"]
)
def test_a_name_fits_or_is_reported(presenter, rules):
    [beat] = survey(spec_of("roadmap", ["why_and_machine"], presenter=presenter))
    assert {finding.rule for finding in beat.findings} == rules


def test_a_long_reading_list_is_paged_and_fits():
    long = Reading("A long title " * 11, "Many authors, " * 4, "https://example.org/" + "x" * 80)
    reading = (long, Reading("Second"), Reading("Third"), Reading("Fourth", link="https://example.org/4"))
    assert not any(beat.findings for beat in survey(spec_of("further-reading", ["reading"], reading=reading)))
    shown = texts(staged("further-reading", "reading", reading=reading))
    assert {"Fourth", "example.org/4"} <= set(shown)
    assert "Third" not in shown


def test_an_entry_too_long_for_its_sheet_is_reported(tmp_path):
    top = f"reading: [{{title: A}}, {{title: {'W' * 200}, author: {'W' * 200}}}, {{title: B}}]"
    [(_, message)] = errors_of(write_storyboard(tmp_path, scene="further-reading", top=top))
    assert "Entry 2 of `reading`" in message
