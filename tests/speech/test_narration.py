import pickle

import numpy as np
import pytest

from gpulecture.speech.alignment import locate_words
from gpulecture.speech.jobs import SpeechJob, _engine, speak
from gpulecture.speech.narration import BEAT_GAP, estimate, narrate, sentence_jobs
from gpulecture.speech.recording import read_samples, read_timing
from gpulecture.speech.spoken import to_spoken


def test_speech_is_repeatable(spoken_beats, voice):
    spoken, _, files = spoken_beats[0]
    job = pickle.loads(pickle.dumps(sentence_jobs(spoken, voice)[1]))
    assert speak(job) == files[1].read_bytes()


def test_the_default_pace_is_145_to_175_words_a_minute(spoken_beats):
    words = sum(len(spoken.text.split()) for spoken, _, _ in spoken_beats)
    seconds = sum(narration.seconds + BEAT_GAP for _, narration, _ in spoken_beats)
    assert 145 <= words / seconds * 60 <= 175


def test_the_estimate_is_close_to_the_voice(spoken_beats):
    estimated = sum(estimate(spoken).seconds for spoken, _, _ in spoken_beats)
    assert estimated == pytest.approx(sum(narration.seconds for _, narration, _ in spoken_beats), rel=0.1)


def test_a_higher_pace_is_faster(voice):
    slow, fast = (read_timing(speak(SpeechJob(("Watch", "this."), voice, pace))) for pace in (0.8, 1.3))
    assert fast.seconds < 0.85 * slow.seconds


def test_every_written_item_has_its_own_time(spoken_beats):
    spoken, narration, _ = spoken_beats[0]
    assert tuple(word.text for word in narration.words) == spoken.written
    times = [0, *(time for word in narration.words for time in (word.start, word.end)), narration.seconds]
    assert times == sorted(times)
    length = {word.text: word.end - word.start for word in narration.words}
    assert length.pop("—") == 0
    assert min(length.values()) > 0.02
    assert min(length["3.35"], length["TB/s"]) > 0.8 > max(length["in"], length["the"], length["end."])


def test_word_times_land_on_their_sound(voice):
    """Only the hiss of "sister" puts much energy above 4 kHz, and it follows words that expand and fuse."""
    spoken = to_spoken("9,000,000 in the moon sister law", {})
    [job] = sentence_jobs(spoken, voice)
    recording = speak(job)
    rate, data = read_samples(recording)
    samples = np.frombuffer(data, "<i2").astype(float)

    def hiss(word):
        power = np.abs(np.fft.rfft(samples[round(word.start * rate) : round(word.end * rate)])) ** 2
        return power[round(len(power) * 4000 / (rate / 2)) :].sum() / power.sum()

    share = {word.text: hiss(word) for word in narrate(spoken, [read_timing(recording)]).words}
    assert share.pop("sister") > 5 * max(share.values())


def test_fused_and_repeated_words_are_matched():
    sentence = "wan ɪnðə wan, wan."
    places = locate_words(["wˈan", "ˈɪn", "ðˈə", "", "wˈan,", "wˈan."], sentence)
    assert places == [range(3), range(4, 6), range(6, 8), range(8, 8), range(9, 12), range(14, 17)]


@pytest.mark.parametrize(
    ("written", "sounds"),
    [
        ("CUDA", "kuːdʌ"),  # The voice swallows an unstressed ə here, and is heard as "cuter".
        ("DRAM", "diːɹam"),
        ("SIMT", "sɪmtiː"),
        ("SMs", "ɛsɛmz"),
        ("GPUs,", "dʒiːpiːjuːz,"),
        ("IDs", "aɪdiːz"),
        ("SMs, ALUs.", "ɛsɛmz,eɪɛljuːz."),
        ("RAM", "ɹam"),
        ("2 GiB", "tuːɡɪɡəbaɪts"),
        ("2 gibibytes", "tuːɡɪbɪbaɪts"),
        ("matrix A", "meɪtɹɪkseɪ"),
        ("[[cat]]", "kat"),
    ],
)
def test_jargon_reaches_the_voice_with_the_right_sounds(written, sounds, voice, pronunciations):
    phonemes = _engine(voice).phonemes(to_spoken(written, pronunciations).text)
    assert "".join(sound for sound in phonemes if sound not in " ˈˌʲ") == sounds


def test_text_without_letters_needs_no_speech(voice):
    spoken = to_spoken("... —", {})
    assert sentence_jobs(spoken, voice) == ()
    assert [word.text for word in narrate(spoken, []).words] == ["...", "—"]


def test_an_endless_sentence_is_spoken_in_parts_that_end_at_commas(voice):
    spoken = to_spoken("the lanes wait for the next tile, " * 30, {})
    jobs = sentence_jobs(spoken, voice)
    assert tuple(item for job in jobs for item in job.items) == spoken.said
    assert all(len(" ".join(job.items)) <= 200 and job.items[-1] == "tile," for job in jobs)
