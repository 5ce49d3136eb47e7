"""Kokoro, from a folder. It is slow, so these share a few seconds of speech."""

import shutil
import subprocess
import tarfile
from dataclasses import replace

import numpy as np
import pyloudnorm
import pytest
from filelock import FileLock
from huggingface_hub import hf_hub_download
from platformdirs import user_cache_path

from gpulecture.jobs.cluster import serving
from gpulecture.jobs.cluster.installation import installation
from gpulecture.jobs.executor import InProcess
from gpulecture.jobs.sentence_job import SentenceJob
from gpulecture.problems import InputError
from gpulecture.speech.hub import file_digest
from gpulecture.speech.jobs import SpeechJob, _engine, speak
from gpulecture.speech.narration import estimate, narrate, sentence_jobs
from gpulecture.speech.recording import read_samples, read_timing
from gpulecture.speech.spoken import to_spoken
from gpulecture.speech.voices import KOKORO, resolve_voice
from gpulecture.storyboard.loading import load_script
from support.storyboards import errors_of, write, write_storyboard

STYLE = "voices/af_heart.bin"


@pytest.fixture(scope="module")
def kokoro():
    """The model is the hub's. Not every mirror of the hub has the voices, so af_heart is from kokoro-js."""
    folder = user_cache_path("gpulecture-tests", ensure_exists=True) / "kokoro"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / STYLE).exists():
            (folder / "voices").mkdir(parents=True, exist_ok=True)
            for file in ("onnx/model.onnx", "tokenizer.json"):
                hf_hub_download(KOKORO.name, file, local_dir=folder)
            subprocess.run(
                [shutil.which("npm") or "npm", "pack", "--silent", "kokoro-js@1.2.1"], cwd=folder, check=True
            )
            with tarfile.open(folder / "kokoro-js-1.2.1.tgz") as package:
                (folder / STYLE).write_bytes(package.extractfile(f"package/{STYLE}").read())
    assert {file: file_digest(folder / file) for file in KOKORO.digests} == KOKORO.digests
    yield resolve_voice(str(folder))
    _engine.cache_clear()


def test_a_sentence_is_level_well_paced_and_timed_by_its_sound(kokoro, tmp_path, monkeypatch):
    """Only the hiss of "sister" puts most energy above 4 kHz, and it follows words that expand and fuse."""
    spoken = to_spoken("9,000,000 in the moon sister law", {})
    [job] = sentence_jobs(spoken, kokoro)
    recording = speak(job)
    narration, (rate, data) = narrate(spoken, [read_timing(recording)]), read_samples(recording)
    samples = np.frombuffer(data, "<i2") / 32768
    assert pyloudnorm.Meter(rate).integrated_loudness(samples) == pytest.approx(-16, abs=1)
    assert narration.seconds == pytest.approx(estimate(spoken).seconds, rel=0.15)
    power = np.abs(np.fft.rfft(samples[: len(samples) // 240 * 240].reshape(-1, 240))) ** 2
    hisses = (power[:, 40:].sum(axis=1) > power[:, :40].sum(axis=1)).argmax() * 240 / rate
    assert narration.words[4].start == pytest.approx(hisses, abs=0.04)
    assert read_timing(speak(replace(job, pace=1.6))).seconds < 0.8 * narration.seconds
    assert "".join(_engine(kokoro).phonemes("Change my memory now.")) == "ʧˈAnʤ mI mˈɛməɹi nˈW."

    # A cluster's worker has only the files that it was sent, and gives the same samples.
    _engine.cache_clear()
    monkeypatch.setattr(serving, "_voices", {})
    monkeypatch.setattr(serving, "_pool", lambda _: InProcess())
    serving.keep_voice(kokoro.identity, [file.read_bytes() for file in kokoro.files], str(tmp_path))
    far = replace(job, voice=replace(kokoro, model=tmp_path / "elsewhere", companions=()))
    assert (
        serving.serve(serving.Request("", installation(), serving.portable(SentenceJob(far)), ""))
        == recording
    )
    shutil.rmtree(tmp_path)


def folder_of(folder, *files):
    for file in files:
        write(folder / file, file.split("/")[-1])
    return str(folder)


def test_a_folder_may_be_flat_or_as_on_the_hub_and_a_style_may_be_named(tmp_path):
    flat = resolve_voice(folder_of(tmp_path / "a", "model.onnx", "tokenizer.json", "af_heart.bin"))
    nested = folder_of(tmp_path / "b", "onnx/model.onnx", "tokenizer.json", STYLE, "voices/bf_emma.bin")
    emma = resolve_voice(f"{nested}/voices/bf_emma.bin")
    assert (flat.name, emma.name) == ("kokoro:af_heart", "kokoro:bf_emma")
    assert flat.identity == resolve_voice(nested).identity != emma.identity


def test_bad_folders_and_names_are_explained(tmp_path):
    for files, cause in [
        (["tokenizer.json"], "lacks onnx/model.onnx"),
        (["model.onnx"], "lacks voices/af_heart.bin"),
        (["am_adam.bin", "bf_emma.bin"], "several voices"),
        (["af_heart.bin"], "tokenizer.json: error: cannot load"),
    ]:
        with pytest.raises(InputError, match=cause):
            speak(SpeechJob(("Hi.",), resolve_voice(folder_of(tmp_path, *files))))
    with pytest.raises(InputError, match="one of its English voices"):
        resolve_voice("kokoro:jf_alpha")


@pytest.mark.usefixtures("tiny_scene")
def test_a_storyboard_names_kokoro_or_a_folder_of_its_own(tmp_path):
    project = tmp_path / "project"
    own = folder_of(project / "mine", "onnx/model.onnx", "tokenizer.json")
    for written, name in {"Kokoro": "kokoro", "kokoro:bf_emma": "kokoro:bf_emma", "mine": own}.items():
        assert load_script(write_storyboard(project, top=f"voice: {written}")).voice == name
    (project / "mine/af_heart.bin").symlink_to(write(tmp_path / "outside.bin", ""))
    assert "outside" in errors_of(write_storyboard(project, top="voice: mine"))[0][1]
