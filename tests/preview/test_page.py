"""The preview's page, in headless Chromium."""

import shutil

import pytest
from playwright.sync_api import expect

from support.browser import chromium, open_page
from support.previews import Preview, beats_of, edit
from support.storyboards import write

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, preview):
    with open_page(browser, preview.address) as page:
        expect(page.locator("#status")).to_have_text("Up to date")
        yield page


def video(page, name):
    return page.locator("#video").evaluate(f"video => video.{name}")


def test_it_shows_words_as_text_beside_their_frames_and_plays_on_with_sound(page):
    expect(page.locator("h1")).to_have_text("<script>document.title = 1</script> & dots")
    expect(page.locator("#chapters .name")).to_have_text(["<i>First</i>", "two", "three"])
    expect(page.locator("#beats .text")).to_have_text(["A <b>dot</b>.", "And 5 more."])
    for row in page.locator("#beats li").all():
        expect(row.locator("img")).to_have_js_property("naturalWidth", 1920)
        frame, words = (row.locator(part).bounding_box() for part in ("img", ".words"))
        assert frame["x"] + frame["width"] < words["x"] and abs(frame["y"] - words["y"]) < 5

    page.get_by_label("Beat 2").click()
    expect(page.locator("#video")).to_be_visible()
    assert video(page, "currentTime") == pytest.approx(video(page, "duration") / 2, abs=0.1)
    page.keyboard.press("Space")
    expect(page.locator("#video")).not_to_have_js_property("webkitAudioDecodedByteCount", 0)
    assert not video(page, "muted")
    expect(page.locator("#chapter-title")).to_have_text("two")


def test_a_save_turns_to_the_changed_beat_and_a_mistake_keeps_the_picture(page, project):
    page.locator("#chapters button").nth(1).click()
    chapter = project / "storyboard/chapters/one.yaml"
    edit(chapter, "  - say: And", "  - say: Wait.\n  - say: And")
    expect(page.locator("#caption")).to_have_text("Wait.")
    expect(page.locator("#beats [data-flag=changed] .text")).to_have_text(["Wait."])
    expect(page.locator("#video")).to_have_js_property("ended", True)
    picture = page.locator("#still").get_attribute("src")

    edit(chapter, "show: right", "show: <img src=x>")
    expect(page.locator("#problems .place")).to_have_text("storyboard/chapters/one.yaml:9")
    expect(page.locator("#problems .message")).to_contain_text("Unknown step <img src=x>.")
    expect(page.locator("#status")).to_contain_text("last good version")
    expect(page.locator("#still")).to_be_visible()
    assert page.locator("#still").get_attribute("src") == picture

    edit(chapter, "<img src=x>", "right\n    claim: gpu.sms < 2")
    expect(page.locator("#problems .message").first).to_contain_text("gpu.sms < 2 is false")
    expect(page.locator("#beats [data-flag=error] .text")).to_have_text("And 5 more.")


@pytest.fixture
def one(project):
    return project / "storyboard/chapters/one.yaml"


@pytest.fixture
def lecture(project):
    return project / "storyboard/lecture.yaml"


def flags(page, rows):
    return page.locator(f"{rows} li").evaluate_all("rows => rows.map(row => row.dataset.flag)")


def plays(page):
    page.wait_for_function(
        "() => { const video = document.querySelector('video'); return video.currentTime > 0.2 }"
    )


def test_two_tabs_are_both_drawn(browser, preview, lecture):
    with (
        open_page(browser, preview.address + "#chapter=three") as first,
        open_page(browser, preview.address + "#chapter=one") as second,
    ):
        expect(second.locator("#status")).to_have_text("Up to date")
        edit(lecture, "chapters:", "pause: 1.3\nchapters:")
        clip = beats_of(preview.first, "one")[0]["clip"]
        preview.until(lambda state: beats_of(state, "one")[0]["clip"] not in (clip, None))
        for tab, beats in ((second, 2), (first, 1)):
            expect(tab.locator("#timeline .ready")).to_have_count(beats)


def test_a_layout_mistake_stays_in_view_until_it_is_mended(page, one, lecture):
    page.set_viewport_size({"width": 1366, "height": 657})
    edit(one, "show: right", "show: collide")
    message = page.locator("#problems .error .message").first
    expect(message).to_be_in_viewport(ratio=1)
    expect(page.locator("#screen")).to_be_in_viewport(ratio=1)
    edit(lecture, "three.yaml", "three.yaml, {id: four, title: four, scene: dots, beats: [say: Fourth.]}")
    expect(page.locator("#caption")).to_have_text("Fourth.")
    expect(page.locator("#timeline .ready")).to_have_count(1)
    assert flags(page, "#chapters")[0] == "error" and "beat 2" in message.inner_text()
    edit(one, "show: collide", "show: right")
    expect(page.locator("#status")).to_have_text("Up to date")


@pytest.mark.parametrize(
    ("file", "old", "new", "chapters", "beats"),
    [
        ("one", "  - say: A ", "  - say: New.\n  - say: Newer.\n    shw: left\n  - say: A ", [0], []),
        ("one", "show: left", "show: left\n    claim: 1 > 0\n    shw: left", [0], [0]),
        ("one", "beats:\n  - say: A ", "\n\n\nbeats:\n  - say: So: a ", [0], [0]),
        ("one", "show: right", "show: right\nlabels: 7", [0], []),
        ("lecture", "three.yaml]", "three.yaml]\npresenter: ${nobody}", [], []),
    ],
)
def test_a_mistake_marks_its_own_beat_and_no_other(page, request, file, old, new, chapters, beats):
    edit(request.getfixturevalue(file), old, new)
    expect(page.locator("#status")).to_contain_text("last good version")
    for rows, marked in (("#chapters", chapters), ("#beats", beats)):
        assert [index for index, flag in enumerate(flags(page, rows)) if flag == "error"] == marked


def test_chapters_in_one_file_come_go_and_are_marked_in_their_parts(page, lecture):
    def chapter(name, title="T"):
        return f"  - id: {name}\n    title: {title}\n    scene: dots\n    beats:\n      - say: Next.\n"

    def save(*chapters):
        write(lecture, "title: T\nchapters:\n  - chapters/one.yaml\n  - part: More\n" + "".join(chapters))

    save(chapter("a", "A"), chapter("b", "B"), chapter("c", "C"))
    expect(page.locator("#chapter-title")).to_have_text("A")
    plays(page)
    assert page.locator(".part").all_text_contents() == ["", "More", "", ""]
    save("\n" * 5, chapter("a", "${nothing}"), chapter("b", "B"), chapter("c", "C"))
    expect(page.locator("#status")).to_contain_text("last good version")
    assert [flag == "error" for flag in flags(page, "#chapters")] == [False, True, False, False]
    save(chapter("b", "B"), chapter("c", "C"))
    expect(page.locator("#chapters li")).to_have_count(3)
    expect(page.locator("#chapter-title")).to_have_text("B", timeout=2000)
    assert "chapter=b" in page.url


def test_the_beat_in_view_stays_when_one_above_is_deleted(page, one):
    edit(one, "  - say: And", "  - say: Wait.\n  - say: Here.\n  - say: And")
    expect(page.locator("#caption")).to_have_text("Wait.")
    page.locator("#beats button").nth(2).click()
    expect(page.locator("#status")).to_have_text("Up to date")
    edit(one, "  - say: Wait.\n", "")
    expect(page.locator("#count")).to_contain_text("/ 3")
    expect(page.locator("#caption")).to_have_text("Here.", timeout=2000)


def test_the_beats_before_a_broken_one_still_play(page, one):
    edit(one, "show: right", "show: crash")
    expect(page.locator("#problems .error")).to_contain_text("a planted bug")
    page.locator("#beats button").first.dblclick()
    plays(page)
    assert flags(page, "#beats")[1] == "error"


def test_it_recovers_from_a_restart_and_from_losing_its_cache(browser, project, tmp_path):
    def start(*flags):
        cache = {"GPULECTURE_CACHE": str(tmp_path / "cache")}
        return Preview(project, "--scenes", "dots.py", "--voice", "none", *flags, env=cache)

    def is_whole():
        page.wait_for_function("() => [...document.images].every(image => image.naturalWidth === 1920)")
        expect(page.locator("#status")).to_have_text("Up to date")

    with start() as first, open_page(browser, first.address) as page:
        is_whole()
        page.keyboard.press("Space")
        plays(page)
        first.interrupt()
        expect(page.locator("#status")).to_have_text("The preview has stopped")
        page.locator("#chapters button").nth(1).click()
        with start("--port", str(first.port)) as second:
            expect(page.locator("#chapter-title")).to_have_text("three")
            is_whole()
            shutil.rmtree(tmp_path / "cache", ignore_errors=True)  # It may refill as it empties.
            page.locator("#chapters button").first.click()
            second.settled("one")
            is_whole()
            page.locator("#beats button").first.dblclick()
            plays(page)
            assert second.until(lambda state: True)["problems"] == []
            page.goto("about:blank")
        page.faults[:] = [fault for fault in page.faults if "Failed to load resource" not in fault]
