"""The lecture plays and seeks in headless Chromium."""

import base64
import json
import os
import re
import subprocess

import pytest

from support.browser import find_chromium
from support.projects import wait_for

PAGE = """<video muted src="renders/talk/lecture.mp4"></video><script>
const video = document.querySelector("video");
const event = name => new Promise(done => video.addEventListener(name, done, {once: true}));
const report = value => console.log("REPORT " + btoa(JSON.stringify(value)) + " END");
video.onerror = () => report({error: video.error.message});
async function colorAt(seconds, x, y) {
  const shown = new Promise(done => video.requestVideoFrameCallback(done));
  video.currentTime = seconds;
  await Promise.all([event("seeked"), shown]);
  const pen = new OffscreenCanvas(1920, 1080).getContext("2d");
  pen.drawImage(video, 0, 0, 1920, 1080);
  return [...pen.getImageData(x, y, 1, 1).data.slice(0, 3)];
}
event("canplaythrough").then(async () => {
  const spot = await colorAt(video.duration - 0.8, 960, 540), bar = await colorAt(1.2, 250, 350);
  video.currentTime = video.duration - 1;
  video.play();
  await event("ended");
  report({spot, bar, duration: video.duration, sound: video.webkitAudioDecodedByteCount > 0});
});
</script>"""
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--allow-file-access-from-files",
    "--enable-logging=stderr",
]


def as_chromium_converts(red, green, blue):
    """Its software converter caps the gain on blue chroma at 2, where BT.709 has 2.112."""
    luma = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    return [red, green, luma + (blue - luma) * 2 / 2.112]


def test_it_plays_and_seeks(project, tmp_path):
    page, log = project.folder / "player.html", tmp_path / "log"
    page.write_text(PAGE)
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [find_chromium(), *FLAGS, *as_root, f"--user-data-dir={tmp_path / 'profile'}", page.as_uri()]
    with log.open("wb") as file, subprocess.Popen(command, stdout=file, stderr=file) as browser:
        try:
            found = wait_for(lambda: re.search(rb"REPORT (\S+) END", log.read_bytes()))
        finally:
            browser.terminate()
    report = json.loads(base64.b64decode(found[1]))
    assert report == {
        "spot": pytest.approx(as_chromium_converts(0x5A, 0xD1, 0x8A), abs=5),
        "bar": pytest.approx(as_chromium_converts(0x4D, 0xA3, 0xFF), abs=5),
        "duration": pytest.approx(project.manifest["frames"] / 15, abs=1 / 15),
        "sound": True,
    }
