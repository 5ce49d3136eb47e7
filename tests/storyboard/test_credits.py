import pytest

from gpulecture.storyboard.loading import load_script
from gpuscenes.kinds.credits import Reading
from support.storyboards import errors_of, write_storyboard

pytestmark = pytest.mark.usefixtures("tiny_scene")


def test_a_reading_list_is_filled_in_and_its_links_made_whole(tmp_path):
    top = """
        reading:
          - title: Inside   the ${gpu.short_name}
            Author: NVIDIA
            link: example.org/${gpu.sms}?a=1#top
          - {title: Notes, link: "HTTP://example.org"}
          - title: A book
    """
    assert load_script(write_storyboard(tmp_path, top=top)).reading == (
        Reading("Inside the H100", "NVIDIA", "https://example.org/132?a=1#top"),
        Reading("Notes", "", "http://example.org"),
        Reading("A book"),
    )
    assert load_script(write_storyboard(tmp_path)).reading == ()


@pytest.mark.parametrize(
    ("top", "words"),
    [
        ("reading: A book", "as a list"),
        ("reading: [A book]", "`title: ...`"),
        ("reading: [{author: Me}]", "`title:` is missing"),
        ("reading: [{title: A, auther: Me}]", "Did you mean `author`?"),
        ('reading: [{title: "${gpu.smz}"}]', "Unknown name `gpu.smz`"),
        ("reading: [{title: \"${''}\"}]", "from 1 to 200"),
        (f"reading: [{{title: {'a' * 201}}}]", "not 201"),
        (f"reading: [{{title: A, link: example.org/{'a' * 300}}}]", "at most 300"),
        ("reading: [{title: A, link: ask at the library}]", "not a web address"),
        ('reading: [{title: A, link: "ftp://example.org"}]', "not a web address"),
        (f"reading: [{'{title: A}, ' * 13}]", "at most 12"),
        (f"presenter: {'a' * 201}", "not 201"),
    ],
    ids=lambda value: value[:40],
)
def test_a_mistake(tmp_path, top, words):
    [(line, message)] = errors_of(write_storyboard(tmp_path, top=top))
    assert line == 8
    assert words in message
