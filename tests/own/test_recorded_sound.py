"""A creator's sound file, from any format to levelled samples and timed words."""

import av
import numpy as np
import pyloudnorm
import pytest

from gpulecture.speech import sound_files
from gpulecture.speech.fitting import fit_words
from gpulecture.speech.own_voice import prepare
from gpulecture.speech.recording import Timing, read_samples, read_timing
from gpulecture.speech.sound_files import UnusableSound
from gpulecture.speech.spoken import to_spoken
from support.sounds import bursts, write_sound


def prepared(path):
    with path.open("rb") as file:
        return prepare(file)


@pytest.mark.parametrize(
    ("suffix", "rate", "channels", "gain"),
    [
        (".wav", 8_000, [1], 0.9),
        (".wav", 96_000, [0, 1], 0.004),
        (".wav", 44_100, [1, -1], 0.2),
        (".wav", 11_025, [0, 0, 1], 0.2),
        (".wav", 16_000, [1] * 16, 0.2),
        (".flac", 22_050, [1] * 6, 0.05),
        (".mp3", 44_100, [1, 1], 0.5),
        (".m4a", 48_000, [1], 0.02),
        (".m4a", 16_000, [1] * 8, 0.2),
    ],
)
def test_any_file_gives_the_same_timing_and_level(tmp_path, suffix, rate, channels, gain):
    samples = bursts([(0.5, 1.1), (1.5, 2.0)], 2.6, rate, gain, noise=0.003)
    sound = prepared(write_sound(tmp_path / f"take{suffix}", np.outer(samples, channels), rate))
    timing, (rate, data) = read_timing(sound), read_samples(sound)
    assert np.ravel(timing.spans) - timing.spans[0][0] == pytest.approx([0, 0.6, 1.0, 1.5], abs=0.05)
    assert 1.5 < timing.seconds < 1.8
    heard = np.frombuffer(data, "<i2") / 32768
    assert pyloudnorm.Meter(rate).integrated_loudness(heard) == pytest.approx(-16, abs=1)
    assert np.abs(heard).max() < 10 ** (-1 / 20)


def test_a_click_before_the_words_is_trimmed(tmp_path):
    samples = bursts([(1, 2)], 2.5, gain=0.02) + bursts([(0.2, 0.22)], 2.5, gain=0.9)
    assert read_timing(prepared(write_sound(tmp_path / "take.wav", samples))).seconds < 1.3


@pytest.mark.parametrize("samples", [np.zeros(16_000), np.full(16_000, 0.3), np.full(3, 0.5)])
def test_silence_is_refused(tmp_path, samples):
    with pytest.raises(UnusableSound, match=r"silent|no sound"):
        prepared(write_sound(tmp_path / "take.wav", samples))


def test_the_length_is_limited_whatever_the_header_says(tmp_path, monkeypatch):
    monkeypatch.setattr(sound_files, "MAX_SECONDS", 1)
    with pytest.raises(UnusableSound, match="longer than"):
        prepared(write_sound(tmp_path / "take.flac", bursts([(0, 2)], 2)))


def test_pauses_fall_at_punctuation_though_the_pace_is_uneven():
    spoken = to_spoken("Memory is slow. So we wait — and wait, for every single byte.", {})
    stretches = ((0.1, 1.6), (2.5, 3.1), (3.4, 3.9), (4.2, 5.3))
    words = {word.text: word for word in fit_words(spoken, Timing(5.4, stretches)).words}
    assert [words[text].start for text in ("Memory", "So", "and", "for")] == [0.1, 2.5, 3.4, 4.2]
    assert words["byte."].end == pytest.approx(5.3)


def test_more_pauses_than_words_leave_the_words_in_order():
    stretches = tuple((n, n + 0.3) for n in range(6))
    first, second = fit_words(to_spoken("Two words.", {}), Timing(5.4, stretches)).words
    assert 0 == first.start < first.end <= second.start < second.end == pytest.approx(5.3)


def tap(at, seconds, ring):
    time = np.arange(round(seconds * 16_000)) / 16_000 - at
    knock = np.random.default_rng(1).uniform(-0.9, 0.9, len(time))
    return knock * (time >= 0) * np.exp(-np.abs(time) / ring)


@pytest.mark.parametrize(("ring", "gain"), [(0.03, 0.2), (0.1, 0.2), (0.05, 0.02)])
def test_taps_around_the_words_are_trimmed(tmp_path, ring, gain):
    samples = bursts([(3.5, 4.5), (5, 6)], 10, gain=gain, noise=0.003)
    samples += tap(0.5, 10, ring) + tap(8.5, 10, ring) + tap(9.2, 10, ring)
    timing = read_timing(prepared(write_sound(tmp_path / "take.wav", samples)))
    assert np.ravel(timing.spans) == pytest.approx([0.08, 1.08, 1.58, 2.58], abs=0.03)


def test_a_short_word_before_or_after_a_long_pause_is_kept(tmp_path):
    samples = bursts([(0.5, 0.75), (3, 4), (6, 6.25)], 7)
    assert len(read_timing(prepared(write_sound(tmp_path / "take.wav", samples))).spans) == 3


def test_raw_aac_is_read_whatever_its_name(tmp_path):
    path = write_sound(tmp_path / "take.aac", bursts([(3, 4)], 4.5)).rename(tmp_path / "take.m4a")
    assert sound_files.stated_seconds(path) == pytest.approx(4.5, abs=0.2)
    assert np.ptp(read_timing(prepared(path)).spans) == pytest.approx(1, abs=0.05)


def test_an_mp3_whose_rate_changes_is_read_whole(tmp_path):
    first = write_sound(tmp_path / "a.mp3", bursts([(0.3, 1.3)], 1.6, 44_100), 44_100)
    second = write_sound(tmp_path / "b.mp3", np.outer(bursts([(0.3, 1.8)], 2, 22_050), [1, 1]), 22_050)
    first.write_bytes(first.read_bytes() + second.read_bytes())
    spans = read_timing(prepared(first)).spans
    assert [end - start for start, end in spans] == pytest.approx([1, 1.5], abs=0.06)


def test_pyav_19_is_not_given_the_argument_that_it_dropped(tmp_path, monkeypatch):
    """Simulated where PyAV 18 is installed."""
    path, real = write_sound(tmp_path / "take.wav", bursts([(0, 1)], 1)), av.open
    monkeypatch.setattr(av, "__version__", "19.1.0")
    monkeypatch.setattr(av, "open", lambda file, mode, container_options: real(file, mode))
    assert sound_files.stated_seconds(path) == pytest.approx(1)


def test_a_tag_that_is_not_utf_8_is_no_fault(tmp_path):
    path = write_sound(tmp_path / "take.wav", bursts([(0, 1)], 1))
    data = path.read_bytes()
    path.write_bytes(data[:36] + b"LIST\x12\0\0\0INFOINAM\x06\0\0\0Jos\xe9\0\0" + data[36:])
    assert sound_files.stated_seconds(path) == pytest.approx(1)
