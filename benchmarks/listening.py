"""Has a speech recogniser listen to a finished video, and compares what it hears with the script.

tools/run uv run --with faster-whisper --with jiwer --with transformers --with torch \\
    python benchmarks/listening.py renders/lecture

To compare voices, render once with each `--voice` and `--out`, and name all the folders.
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jiwer
from ctranslate2.converters import TransformersConverter
from faster_whisper import WhisperModel
from platformdirs import user_cache_path
from sound import samples_of
from transformers import WhisperTokenizerFast

from gpulecture.speech.spoken import to_spoken

RATE = 16_000
WINDOW_SECONDS = 29
"""Whisper hears 30 s at a time."""


def recogniser(name: str) -> WhisperModel:
    """The model, converted once for CTranslate2, which runs it several times faster."""
    folder = user_cache_path("gpulecture-listening") / name
    if not (folder / "tokenizer.json").exists():
        TransformersConverter(name).convert(str(folder), quantization="int8", force=True)
        WhisperTokenizerFast.from_pretrained(name).backend_tokenizer.save(str(folder / "tokenizer.json"))
    return WhisperModel(str(folder), device="cpu", compute_type="int8")


def windows(manifest: dict[str, Any]) -> Iterator[list[dict[str, Any]]]:
    """Runs of whole beats, so that no word is cut."""
    run: list[dict[str, Any]] = []
    for beat in (beat for chapter in manifest["chapters"] for beat in chapter["beats"]):
        if (
            run
            and beat["start_frame"] + beat["frames"] - run[0]["start_frame"]
            > WINDOW_SECONDS * manifest["fps"]
        ):
            yield run
            run = []
        run.append(beat)
    yield run


def words(text: str) -> str:
    """Figures and units in words, so that `3.35 TB/s` equals `3.35 terabytes per second`."""
    spoken = to_spoken(text, {}).text.lower().replace("'", "")
    spoken = re.sub(r"(?<=hundred) and|(?<=thousand) and|(?<=illion) and", "", spoken)
    return " ".join(re.findall(r"[^\W_]+", spoken))


def figures(text: str) -> list[str]:
    return [words(number) for number in re.findall(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?(?!\w)", text)]


def main() -> None:
    parser = argparse.ArgumentParser(description="Compares what a speech recogniser hears with the script.")
    parser.add_argument("folders", type=Path, nargs="+", help="the output folder of each render")
    parser.add_argument("--model", default="openai/whisper-base")
    arguments = parser.parse_args()
    model = recogniser(arguments.model)
    for folder in arguments.folders:
        listen(folder, model)


def listen(folder: Path, model: WhisperModel) -> None:
    manifest = json.loads((folder / "manifest.json").read_bytes())
    samples = samples_of(folder / "lecture.mp4", RATE)
    print(f"\n== {folder}, in the voice {manifest['voice']}")

    said, heard, missed, figure_count = [], [], [], 0
    for run in windows(manifest):
        first, last = run[0]["start_frame"], run[-1]["start_frame"] + run[-1]["frames"]
        clip = samples[first * RATE // manifest["fps"] : last * RATE // manifest["fps"]]
        segments, _ = model.transcribe(
            clip, language="en", beam_size=1, temperature=0, without_timestamps=True
        )
        script, transcript = " ".join(beat["text"] for beat in run), " ".join(each.text for each in segments)
        said.append(words(script))
        heard.append(words(transcript))
        figure_count += len(figures(script))
        missed += [(each, transcript) for each in figures(script) if f" {each} " not in f" {heard[-1]} "]

    result = jiwer.process_words(said, heard)
    slips = Counter(
        (" ".join(wanted[c.ref_start_idx : c.ref_end_idx]), " ".join(got[c.hyp_start_idx : c.hyp_end_idx]))
        for wanted, got, chunks in zip(result.references, result.hypotheses, result.alignments, strict=True)
        for c in chunks
        if c.type == "substitute"
    )
    for (wanted, got), count in slips.most_common(60):
        print(f"{count:3} × “{wanted}” heard as “{got}”")
    for figure, transcript in missed:
        print(f"\n“{figure}” is not in:{transcript}")
    spoken = sum(map(len, result.references))
    print(f"\nWord error rate {result.wer:.1%} over {spoken:,} words")
    print(f"{figure_count - len(missed)} of {figure_count} figures heard right")
    print(f"{spoken / manifest['frames'] * manifest['fps'] * 60:.0f} spoken words a minute")


if __name__ == "__main__":
    main()
