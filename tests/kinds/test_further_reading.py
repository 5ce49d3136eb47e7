import pytest

from gpuscenes.chapter.clips import survey
from gpuscenes.kinds.credits import Reading
from gpuscenes.parts.paint import box_of
from support.scenes import spec_of, staged, texts
from support.storyboards import errors_of, write_storyboard


def test_the_route_is_made_of_the_cards_own_parts():
    stage = staged("further-reading", "attention", gpu="a100-sxm")
    assert len(stage.route.stops[1][0].sms) == 108
    assert "6,912 lanes" in texts(staged("further-reading", "machine", gpu="a100-sxm"))
    assert box_of(stage.route.traveller).center == pytest.approx(stage.route.spots[-1])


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
