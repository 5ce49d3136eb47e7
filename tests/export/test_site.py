"""The site and its lab, opened from disk in headless Chromium with the network off."""

import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from support.browser import PHONE, open_page
from support.videos import frame_at, frame_hashes

VIDEO = "document.querySelector('video')"


@pytest.fixture
def visit(browser, exported):
    def visit(page, fragment="", **options):
        return open_page(browser, (exported.out / "site" / page).as_uri() + fragment, offline=True, **options)

    return visit


@pytest.fixture
def beats(exported):
    return [beat for chapter in exported.manifest["chapters"] for beat in chapter["beats"]]


def arrives(page, beat):
    """Waits for the video to show one of the beat's frames."""
    first, end = beat["start_frame"] / 15, (beat["start_frame"] + beat["frames"]) / 15
    page.wait_for_function(
        f"{VIDEO}.readyState > 1 && {first} <= {VIDEO}.currentTime && {VIDEO}.currentTime < {end}",
        timeout=10_000,
    )
    expect(page.locator(".beat[aria-current] .words")).to_have_text(beat["text"])


def test_words_stay_words_and_nothing_comes_from_elsewhere(visit, exported, beats):
    with visit("index.html") as page:
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.reload()
        assert page.title() == page.inner_text("h1") == exported.manifest["title"]
        assert page.locator(".words").all_text_contents() == [beat["text"] for beat in beats]
        assert (
            page.get_by_role("link", name="<i>One</i>").get_attribute("href")
            == "https://example.org/?a=1&b=2"
        )
        cues = page.evaluate(f"[...{VIDEO}.textTracks[0].cues].map(cue => cue.getCueAsHTML().textContent)")
        assert " ".join(cues).split() == " ".join(beat["text"] for beat in beats).split()
        page.wait_for_function("[...document.images].every(image => image.naturalWidth === 480)")
        assert (
            page.evaluate("document.fonts.ready.then(all => [...all].map(font => font.status))")
            == ["loaded"] * 2
        )
        assert asked and all(
            url.startswith((exported.out / "site").as_uri()) or "data:" in url for url in asked
        )


def test_the_transcript_and_the_video_follow_each_other(visit, beats):
    with visit("index.html", "#größe") as page:
        arrives(page, beats[3])
        page.locator(".chapters a").first.click()
        arrives(page, beats[0])
        assert page.url.endswith("#search")
        page.get_by_text("Watch the café").click(position={"x": 4, "y": 4})
        arrives(page, beats[1])
        page.evaluate(f"{VIDEO}.currentTime = {beats[2]['start_frame'] / 15 - 0.3}")
        arrives(page, beats[2])
        page.wait_for_function(f"{VIDEO}.textTracks[0].activeCues[0]?.text.includes('3.35 TB/s')")


def test_search_and_figures_work_by_keyboard(visit, beats):
    with visit("index.html") as page:
        page.keyboard.press("l")
        arrives(page, beats[1])
        page.keyboard.press("j")
        arrives(page, beats[0])
        page.keyboard.type("/SLIDES cafe")
        assert page.locator(".beat:visible .words").all_text_contents() == [beats[1]["text"]]
        expect(page.locator("output")).to_have_text("1 line")
        assert page.evaluate("CSS.highlights.get('found').size") == 2
        page.fill("#_search", "memory")
        for key in ("Tab", "Tab", "Tab", "Tab", "Enter"):  # The chapter, its lab, the time, the figure.
            page.keyboard.press(key)
        note = page.locator(".note:visible")
        expect(note).to_contain_text(
            re.compile(r"670\.5 GB/s \[.*\] × 5 \[HBM stacks in use\] = 3\.352 TB/s")
        )
        expect(note).to_contain_text("NVIDIA H100 Tensor Core GPU Architecture")
        page.keyboard.press("Escape")
        expect(note).to_have_count(0)
        expect(page.get_by_role("button", name="3.35 TB/s", exact=True)).to_be_focused()


def test_a_control_changes_the_clip_and_the_figures(visit):
    with visit("index.html") as page:
        page.get_by_role("link", name="Try the lab").click()
        expect(page.locator(".question")).to_have_text("One A100 gives 2.04 TB/s. And <b>these</b>?")
        expect(page.locator(".answer")).to_be_hidden()
        figures = page.locator(".case:visible")
        expect(figures).to_have_text("<s>Total</s>2.04 TB/s")
        page.get_by_label("A100").press("ArrowRight")
        expect(figures).to_contain_text("3.35 TB/s")
        page.wait_for_function(f"{VIDEO}.currentSrc.endsWith('/3.mp4') && {VIDEO}.currentTime > 0")
        assert page.locator("td span:visible").all_text_contents() == ["2.04 TB/s", "3.35 TB/s"]
        page.get_by_text("Show the answer").click()
        expect(page.locator(".answer")).to_have_text("They give 6.7 TB/s.")
        expect(figures).to_contain_text("6.7 TB/s")


@pytest.mark.parametrize(("case", "gigabytes"), [(2, 2039), (3, 3352)])
def test_a_case_is_drawn_from_its_own_card(exported, case, gigabytes):
    """The bar is a pixel long, at 1080p, for every 4 GB/s."""
    clip = exported.out / f"site/labs/search/{case}.mp4"
    frames = len(frame_hashes(clip))
    assert 5 <= frames / 15 <= 15
    blue = frame_at(clip, frames - 1)[550 * 480 // 1080, :, 2] > 150
    assert blue.sum() * 1920 / 854 == pytest.approx(gigabytes / 4, abs=8)


@pytest.mark.parametrize("name", ["index.html", "labs/search.html"])
def test_a_phone_needs_no_sideways_scrolling(visit, name):
    with visit(name, viewport=PHONE) as page:
        page.locator(".figure").first.click()
        for box in (page.locator(each).bounding_box() for each in ("video", ".note:visible")):
            assert 0 <= box["x"] < 20 and box["x"] + box["width"] <= PHONE["width"]
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_parts_head_their_chapters(visit, exported):
    with visit("index.html") as page:
        part = exported.manifest["chapters"][1]["part"]
        expect(page.locator(".part")).to_have_text([part, part])
        expect(page.locator("nav section:has(.part) li")).to_contain_text(["2 · "])


def test_the_place_outlasts_a_reload_and_a_lab_and_can_be_linked(visit, beats):
    moment = beats[2]["start_frame"] / 15 + 1

    def is_there():
        page.wait_for_function(f"Math.abs({VIDEO}.currentTime - {moment}) < 0.02", timeout=5000)

    with visit("index.html", "#größe", permissions=["clipboard-read", "clipboard-write"]) as page:
        arrives(page, beats[3])
        page.evaluate(f"{VIDEO}.currentTime = {moment}")
        arrives(page, beats[2])
        assert float(page.url.partition("#t=")[2]) == pytest.approx(moment, abs=0.02)
        page.reload()
        is_there()
        page.get_by_role("link", name="Try the lab").click()
        page.locator("header a").click()
        is_there()
        page.get_by_role("button", name="Copy a link").click()
        expect(page.locator(".notice")).to_contain_text("Copied")
        link = page.evaluate("navigator.clipboard.readText()")
    with visit("index.html", link[link.index("#") :]) as page:
        assert page.url == link
        is_there()


def test_a_lab_keeps_its_results_and_compares_the_prediction(visit):
    with visit("labs/search.html") as page:
        page.get_by_label("Your prediction").fill("5 TB/s")
        page.get_by_label("H100").check()
        page.reload()
        expect(page.get_by_label("Your prediction")).to_have_value("5 TB/s")
        assert page.locator("td span:visible").all_text_contents() == ["2.04 TB/s", "3.35 TB/s"]
        page.get_by_text("Show the answer").click()
        for typed, verdict in [
            ("5 TB/s", "That is 25% below 6.7 TB/s."),
            ("about 6.7", "That matches 6.7 TB/s."),
            ("1,340", "That is 200 times 6.7 TB/s."),
            ("6,7", ""),
            ("5000 GB/s", ""),
            ("<b>more</b>", ""),
        ]:
            page.get_by_label("Your prediction").fill(typed)
            assert (
                page.locator(".predicted").inner_text().split() == f"You predicted {typed} {verdict}".split()
            )
        page.get_by_role("button", name="Start again").click()
        page.reload()
        expect(page.locator(".answer")).to_be_hidden()
        assert page.locator("td span:visible").all_text_contents() == ["2.04 TB/s"]


def test_the_backdrop_closes_a_note_and_does_no_more(visit):
    with visit("index.html") as page:
        line = page.get_by_text("And a spot.").bounding_box()
        page.locator(".figure").first.click()
        page.locator(".note:visible").click(position={"x": 8, "y": 40})
        expect(page.locator(".note:visible")).to_have_count(1)
        page.mouse.click(line["x"] + line["width"] - 4, line["y"] + 4)
        expect(page.locator(".note:visible")).to_have_count(0)
        assert page.evaluate(f"[{VIDEO}.paused, {VIDEO}.currentTime]") == [True, 0]


def test_a_host_without_ranges_can_be_jumped_in_and_a_missing_video_is_named(
    browser, exported, beats, tmp_path
):
    """Python's own server sends no ranges."""
    site = shutil.copytree(exported.out / "site", tmp_path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            with open_page(browser, f"http://127.0.0.1:{server.server_port}/#größe") as page:
                arrives(page, beats[3])
                page.locator(".beat > a").nth(2).click()
                arrives(page, beats[2])
                expect(page.locator(".notice")).to_be_empty()
        finally:
            server.shutdown()
    (site / "lecture.mp4").unlink()
    with open_page(browser, (site / "index.html").as_uri()) as page:
        expect(page.locator(".notice")).to_contain_text("(lecture.mp4) is missing")
        page.faults[:] = [fault for fault in page.faults if "Failed to load resource" not in fault]


@pytest.mark.parametrize("tapped", [".chapters a", ".beat > a"])
def test_on_a_phone_the_spoken_line_is_in_view_under_the_video(visit, beats, tapped):
    with visit("index.html", viewport={"width": 390, "height": 720}, has_touch=True) as page:
        if tapped == ".beat > a":
            page.locator(".transcript").evaluate("words => words.scrollIntoView({ block: 'end' })")
        page.locator(tapped).last.tap()
        arrives(page, beats[3])
        video, line = (page.locator(each).bounding_box() for each in ("video", ".beat[aria-current]"))
        assert 0 <= video["y"] <= line["y"] - video["height"] and line["y"] + line["height"] <= 720


def test_search_finds_words_as_they_are_typed(browser, exported, tmp_path):
    site = shutil.copytree(exported.out / "site", tmp_path / "site")
    words = "A tensor core won't take 4,096 rows in 150\u00a0µs: see the roofline."
    index = site / "index.html"
    index.write_text(index.read_text("utf-8").replace("And a spot.", words), "utf-8")
    with open_page(browser, index.as_uri()) as page:
        for typed, lit in [
            ("4096", ["4,096"]),
            ("won’t", ["won't"]),
            ("150 us", ["150", "µs"]),
            ("150us", ["150", "µs"]),
            ("tensor-core", ["tensor", "core"]),
            ('"roofline?"', ["roofline"]),
        ]:
            page.fill("#_search", typed)
            assert page.locator(".beat:visible .words").all_text_contents() == [words], typed
            words_of = "range => range.startContainer.data.slice(range.startOffset, range.endOffset)"
            assert page.evaluate(f"[...CSS.highlights.get('found')].map({words_of})") == lit
        page.fill("#_search", "40.96")
        expect(page.locator("output")).to_have_text("0 lines")


def test_a_time_is_read_as_it_is_written(visit, beats):
    with visit("index.html", "#t=0:12") as page:
        page.wait_for_function(f"{VIDEO}.currentTime === 12", timeout=5000)
        times = ["#t=95", "#t=1:35", "#t=1%3A35", "#t=0:01:35", "#t=1m35s", "#t=95s", "#t=1h", "#t=soon"]
        assert page.evaluate("times => times.map(timeOf)", times) == [95] * 6 + [3600, None]


def test_the_keyboard_has_a_short_way_to_the_labs_and_its_focus_stays_in_view(visit, beats):
    def press(*keys):
        for key in keys:
            page.keyboard.press(key)
        expect(page.locator(":focus")).to_be_in_viewport(ratio=0.9)

    with visit("index.html", viewport={"width": 1000, "height": 330}) as page:
        press("Tab", "Enter")
        expect(page.locator("#_search")).to_be_focused()
        page.reload()
        press("Tab", "Tab", "Enter")
        expect(page.locator(":focus")).to_have_attribute("href", re.compile("^labs/"))
        page.locator(".chapters a").first.focus()
        press("Enter")
        page.locator(".lines h3 a").first.focus()
        page.clock.set_fixed_time("2100-01-01")
        page.evaluate(f"{VIDEO}.currentTime = {beats[3]['start_frame'] / 15 + 0.1}")
        arrives(page, beats[3])
        press()
        page.locator(".figure").first.focus()
        press("Enter")
        for _ in range(4):
            page.keyboard.press("Tab")
            assert page.locator("main :focus").count() == 0
