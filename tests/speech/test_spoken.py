import re
import subprocess
import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gpulecture.speech.narration import estimate
from gpulecture.speech.spoken import to_spoken

READINGS = {
    "3.35 TB/s": "three point three five terabytes per second",
    "16,896": "sixteen thousand eight hundred and ninety-six",
    "989 TFLOP/s": "nine hundred and eighty-nine teraflops per second",
    "295 FLOP/B.": "two hundred and ninety-five flops per byte.",
    "5.24 Gbit/s": "five point two four gigabits per second",
    "400 Gb/s": "four hundred gigabits per second",
    "1.98 GHz": "one point nine eight gigahertz",
    "256 KB, 80 GiB": "two hundred and fifty-six kilobytes, eighty gigabytes",
    "32 ms or 4.2 µs or 345 ns": "thirty-two milliseconds or four point two microseconds or "
    "three hundred and forty-five nanoseconds",
    "814 mm²": "eight hundred and fourteen square millimeters",
    "700 W": "seven hundred watts",
    "80GB": "eighty gigabytes",
    "1 GB and 1.0 GB": "one gigabyte and one point zero gigabytes",
    "a 32 B sector": "a thirty-two byte sector",
    "an 80 GB card": "an eighty gigabyte card",
    "in 32 B sectors": "in thirty-two byte sectors",
    "a 32-byte sector": "a thirty-two byte sector",
    "each 32 B of it": "each thirty-two bytes of it",
    "75%": "seventy-five percent",
    "7.1×": "seven point one times",
    "1.2 billion B": "one point two billion bytes",
    "N² and 2¹⁰ and 10^-3": "N squared and two to the power ten and ten to the minus three",
    "20–30 ns": "twenty to thirty nanoseconds",
    "~500": "about five hundred",
    "1e12": "ten to the power twelve",
    "2.5e-6": "two point five times ten to the minus six",
    "CPU vs. GPU": "CPU versus GPU",
    "-3": "minus three",
    "1/12 and 3/4 and 9/2": "one twelfth and three quarters and nine over two",
    "a 16×16 tile": "a sixteen by sixteen tile",
    "the 32nd": "the thirty-second",
    "in 2022, 2048 threads": "in twenty twenty-two, two thousand and forty-eight threads",
    "$5 or $2 million": "five dollars or two million dollars",
    "A warp reads matrix A, then B": "A warp reads matrix eigh, then B",
    "c[i] = a[i] + b[i]": "c i equals eigh i plus b i",
    "a plus b": "eigh plus b",
    "i < n && x": "i less than n and x",
    "H100 A100 H100s": "H one hundred eigh one hundred H one hundreds",
    "RTX 4090": "RTX forty ninety",
    "FP32 BF16 HBM3e GDDR6X L2": "FP thirty-two BF sixteen HBM three e GDDR six X L two",
    "PCIe 5 x16": "PCIe five by sixteen",
    "many FLOPs, one FLOP": "many flops, one flop",
    "measured in GB/s": "measured in gigabytes per second",
    "40 tokens/s": "forty tokens per second",
    "it gives us 5 us": "it gives us five microseconds",
    "Thread #3 isn’t (yet) done — wait": "Thread number three isn't, yet, done, wait",
    "[[hello]]": "hello",
    "... — 🙂": "",
}


@pytest.mark.parametrize(("written", "said"), READINGS.items())
def test_reading(written, said):
    assert to_spoken(written, {}).text == said


def test_an_entry_covers_plurals_possessives_compounds_and_sentence_starts():
    words = {"DRAM": "dee-ram", "via": "vy-a"}
    spoken = to_spoken("Via DRAM's DRAMs, DRAM-based drama.", words)
    assert spoken.text == "vy-a dee-ram's dee-rams, dee-ram-based drama."
    assert spoken.written[1] == "DRAM's"


def test_the_full_stop_of_an_abbreviation_ends_no_sentence():
    assert len(estimate(to_spoken("CPU vs. GPU, e.g. here. Next.", {})).sentence_starts) == 2


@settings(max_examples=300, deadline=None)
@given(st.text() | st.text("0123456789.,-–/×e$%^²'[]( aABs"))
@example("9" * 5000)
@example("1e" + "9" * 400)
def test_any_text_gets_one_timed_word_an_item_and_no_digits(text):
    spoken = to_spoken(text, {})
    assert not re.search(r"[0-9\[\]]", spoken.text)
    assert all(any(map(str.isalnum, said)) for said in spoken.said if said)
    narration = estimate(spoken)
    assert [word.text for word in narration.words] == text.split()
    times = [0, *(time for word in narration.words for time in (word.start, word.end)), narration.seconds]
    assert times == sorted(times)


def test_planning_speech_loads_no_heavy_library(voice):
    program = """
import sys
import gpulecture.speech.captions, gpulecture.speech.soundtrack
from gpulecture.speech import narration, spoken, voices
[job] = narration.sentence_jobs(spoken.to_spoken("3 GB", {}), voices.resolve_voice())
print(job.key, *{"numpy", "av", "scipy", "onnxruntime", "huggingface_hub"} & set(sys.modules))
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert result.stdout.split()[1:] == []
    assert result.stderr == ""
