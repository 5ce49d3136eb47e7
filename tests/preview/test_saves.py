"""Each kind of file that a creator saves reaches the picture or the sound."""

import io
import wave
from contextlib import closing
from queue import SimpleQueue

import av
import numpy as np
import psutil
import pytest
from PIL import Image

from gpulecture.jobs.cache import Cache
from gpulecture.jobs.cached import SoundtrackJob
from gpulecture.jobs.runner import Order
from gpulecture.preview.pending import PendingRunner
from gpulecture.preview.reloading import Source
from gpulecture.preview.watching import watching
from gpulecture.preview.workers import Workers
from gpulecture.speech.soundtrack import BeatSound
from support.previews import beats_of, edit
from support.storyboards import write


def after(preview, field, beat=0):
    """The state once a beat of the first chapter has a new frame or clip."""
    old = beats_of(preview.first, "one")[beat][field]
    return preview.until(lambda state: beats_of(state, "one")[beat][field] not in (old, None))


def color(preview, state, beat, x, y):
    frame = preview.request(f"/gallery/{beats_of(state, 'one')[beat]['frame']}").body
    return pytest.approx(Image.open(io.BytesIO(frame)).getpixel((x, y)), abs=4)


def sound(preview, state):
    clip = preview.request(f"/gallery/{beats_of(state, 'one')[0]['clip']}").body
    with av.open(io.BytesIO(clip)) as video:
        return np.concatenate([frame.to_ndarray()[0] for frame in video.decode(audio=0)])


def test_a_new_hardware_file_turns_to_the_beat_whose_picture_shows_it(preview, project):
    assert color(preview, preview.first, 1, 1400 + 120, 540) == (0x4D, 0xA3, 0xFF)
    edit(project / "storyboard/lecture.yaml", "chapters:", "gpu: mine\nchapters:")
    preview.until(lambda state: state["behind"])
    card = write(project / "storyboard/hardware/mine.yaml", "extends: h100-pcie\n")
    state = after(preview, "frame", 1)
    assert color(preview, state, 1, 1400 + 120, 540) == (0x0E, 0x11, 0x17)
    assert preview.until(lambda state: state["edit"]["beat"] == 1)
    edit(card, "h100-pcie", "b200")
    assert preview.until(lambda state: beats_of(state, "one")[1]["text"] == "And 8 more.")


def test_a_theme_recolours_the_frames_and_the_page(preview, project):
    write(project / "storyboard/themes/dark.yaml", 'colors: {lanes: "#FFFF00"}')
    state = after(preview, "frame")
    assert color(preview, state, 0, 500, 540) == (255, 255, 0)
    assert state["colors"]["lanes"] == "#FFFF00"


def test_a_pronunciation_is_spoken(preview, project):
    write(project / "storyboard/pronunciations.yaml", "words: {more: more and more and more}")
    state = after(preview, "clip", 1)
    assert beats_of(state, "one")[1]["seconds"] > beats_of(preview.first, "one")[1]["seconds"] + 0.3
    assert np.abs(sound(preview, state)).max() > 0.1


def test_without_a_voice_a_clip_is_silent(preview, project):
    edit(project / "storyboard/lecture.yaml", "chapters:", "voice: none\nchapters:")
    assert np.abs(sound(preview, after(preview, "clip"))).max() < 1e-3


def test_a_recording_plays_and_goes_stale(preview, project):
    (project / "storyboard/takes").mkdir()
    with wave.open(str(project / "storyboard/takes/1.wav"), "wb") as file:
        file.setparams((1, 2, 16000, 0, "NONE", ""))
        file.writeframes((8000 * np.sin(2 * np.pi * 440 * np.arange(24000) / 16000)).astype("<i2").tobytes())
    chapter = project / "storyboard/chapters/one.yaml"
    edit(chapter, "show: left", "show: left\n    recording: takes/1.wav\n    recorded: A <b>dot</b>.")
    samples = sound(preview, after(preview, "clip"))
    assert np.abs(np.fft.rfft(samples)).argmax() * 48000 / len(samples) == pytest.approx(440, abs=2)
    edit(chapter, "say: A ", "say: One ")
    (problem,) = preview.until(lambda state: state["problems"])["problems"]
    assert problem["place"] == "storyboard/chapters/one.yaml:7" and "stale" in problem["message"]


def test_a_scene_file_is_run_again_and_its_faults_keep_the_picture(preview, project):
    edit(project / "dots.py", "def left(self):", "def left(self)")
    assert preview.until(lambda state: state["behind"])["problems"][0]["place"] == "dots.py:12"
    edit(project / "dots.py", "def left(self)\n", "def left(self):\n        self.crash()\n")
    state = preview.until(lambda state: not state["behind"] and state["problems"] and not state["busy"])
    assert "a planted bug" in state["problems"][0]["message"]
    assert state["problems"][0]["place"] == "storyboard/chapters/one.yaml:5"
    assert color(preview, state, 0, 500, 540) == (0x5A, 0xD1, 0x8A)
    edit(
        project / "dots.py", "self.crash()\n        self.play(Appear(dot((500,", "self.play(Appear(dot((800,"
    )
    assert color(preview, after(preview, "frame"), 0, 800, 540) == (0x5A, 0xD1, 0x8A)


def test_a_figure_turns_to_another_chapter_only_if_it_spares_the_one_in_view(preview, project):
    lecture = project / "storyboard/lecture.yaml"
    preview.view("three")
    earlier = preview.settled("three")["edit"]
    edit(lecture, "chapters:", "set: {gpu.memory.stacks: 4}\nchapters:")
    turned = preview.until(lambda state: state["edit"] != earlier)["edit"]
    assert (turned["chapter"], turned["beat"]) == ("one", 1)
    preview.view("three")
    edit(lecture, "stacks: 4}", "stacks: 3}\ntheme: light")
    assert preview.until(lambda state: state["edit"] != turned)["edit"]["chapter"] == "three"


def test_a_dead_worker_is_reported_and_replaced(tmp_path):
    runner, events = PendingRunner(Cache(), tmp_path), SimpleQueue()
    first, second = (Order(SoundtrackJob((BeatSound(frames),), 15), "encoding") for frames in (1, 2))
    others = set(psutil.Process().children())
    with closing(Workers(runner, events)) as workers:
        workers.assign([first], urgent=True)
        (worker,) = set(psutil.Process().children()) - others
        worker.kill()
        workers.finish(*events.get())
        workers.assign([second], urgent=True)
        workers.finish(*events.get())
    assert "died" in str(runner.failures[first.key])
    assert runner.missing([first, second]) == [first]


def test_only_the_saved_chapter_is_read_again_unless_it_moves_the_others(tmp_path, tiny_scene):
    text = "id: {}\ntitle: T\nscene: tiny\nbeats: [say: Hello.]\n"
    one, _ = (write(tmp_path / f"{name}.yaml", text.format(name)) for name in ("one", "two"))
    source = Source(write(tmp_path / "talk.yaml", "title: T\nchapters: [one.yaml, two.yaml]"), None, ())
    source.reload(())
    second = source.script.chapters[1]
    edit(one, "say: Hello.", "{say: Bye., claim: 1 > 2}")
    assert source.reload([one.resolve()]) and len(source.script.problems) == 1
    assert source.script.chapters[0].beats[0].text == "Bye." and source.script.chapters[1] is second
    edit(one, "1 > 2", "2 > 1")
    assert source.reload([one.resolve()]) and source.script.problems == ()
    edit(one, "title: T", "title: T\nwhen: false")
    assert source.reload([one.resolve()])
    assert [(chapter.id, chapter.number) for chapter in source.script.chapters] == [("two", 1)]


def test_every_file_that_was_read_is_watched_wherever_it_lies(tmp_path, tiny_scene):
    chapter = write(tmp_path / ".drafts/one.txt", "id: one\ntitle: T\nscene: tiny\nbeats: [say: Hello.]\n")
    source = Source(write(tmp_path / "talk.yaml", "title: T\nchapters: [.drafts/one.txt]"), None, ())
    saves = SimpleQueue()
    with watching([source.path], lambda: source.files, tmp_path / "cache", saves.put):
        assert source.reload(()) and saves.get(timeout=20) == {source.path}
        edit(chapter, "Hello", "Bye")
        while chapter not in saves.get(timeout=20):
            pass
    assert source.concerns(chapter) and not source.concerns(tmp_path / "runs.csv")
    chapter.unlink()
    assert not source.reload([chapter])
    assert source.concerns(tmp_path / "runs.csv") and not source.concerns(tmp_path / "talk.yaml~")
