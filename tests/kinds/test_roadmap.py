import pytest

from gpulecture.storyboard.loading import load_script
from gpuscenes.chapter.clips import survey
from support.scenes import spec_of, staged, texts
from support.storyboards import errors_of, write_storyboard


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
