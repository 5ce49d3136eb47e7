"""What only a reader understands, as the voice gets it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gpulecture.speech.narration import estimate
from gpulecture.speech.sameness import same_words
from gpulecture.speech.spoken import literally, to_spoken
from gpulecture.storyboard.loading import load_script
from support.storyboards import write_storyboard

READINGS = {
    "a 7B model": "a seven billion model",
    "70B parameters, Llama-3-8B": "seventy billion parameters, Llama-three-eight billion",
    "an 8B-parameter net": "an eight billion-parameter net",
    "1.5M threads, 15T tokens": "one point five million threads, fifteen trillion tokens",
    "$40k, €25,000 or £1": "forty thousand dollars, twenty-five thousand euros or one pound",
    "$2.50/hour": "two dollars and fifty cents per hour",
    "a $40k card for 5 €": "a forty thousand dollar card for five euros",
    "$2–3 million.": "two to three million dollars.",
    "the 1990s, the '80s": "the nineteen nineties, the eighties",
    "100s of SMs": "hundreds of SMs",
    "at 9:30 a.m. sharp": "at nine thirty eigh M sharp",
    "12:05 or 5pm": "twelve oh five or five pee em",
    "2025-03-14": "March fourteenth, twenty twenty-five",
    "x=-1": "x equals minus one",
    "exp(-x), -inf": "exp minus x, minus infinity",
    "N-1, b[len-1], 1-p": "N minus one, b len minus one, one minus p",
    "BLOCK - 1, see p. 5": "BLOCK minus one, see page five",
    "0..31": "zero to thirty-one",
    "1½ or 2¾": "one and a half or two and three quarters",
    "4th-gen": "fourth-gen",
    "1 000 000 B.": "one million bytes.",
    "<1 ms": "less than one millisecond",
    "tid % 32": "tid mod thirty-two",
    "x *= 2, x -= 1": "x times equals two, x minus equals one",
    "x ** 2, x**n": "x squared, x to the power n",
    "1 << 5": "one shifted left by five",
    "0x7f": "hex seven F",
    "See https://example.org/gpu-notes.": "See example dot org slash gpu dash notes.",
    "kernels/softmax.py": "kernels slash softmax dot py",
    "x ∈ S, t ∝ N, m ≪ n, ∂L": "x in S, t is proportional to N, m is much less than n, partial L",
    "eﬃcient 𝑁, Ⅳ, band\u00adwidth": "efficient N, four, bandwidth",
    "Part II, Part I, and I": "Part two, Part one, and I",
    "α, 5 μs": "alpha, five microseconds",
    "80 GiB, 1 GiB, a 50 MiB cache": "eighty gigabytes, one gigabyte, a fifty megabyte cache",
    "4KiB at 3 GiB/s": "four kilobytes at three gigabytes per second",
    "9 tok/s, 1 token/s": "nine tokens per second, one token per second",
    "5 tokens/s/GPU, 2 bytes/token": "five tokens per second per GPU, two bytes per token",
}


@pytest.mark.parametrize(("written", "said"), READINGS.items())
def test_reading(written, said):
    assert to_spoken(written, {}).text == said


@pytest.mark.parametrize(
    "text",
    ["a 32 B sector, 128B lines", "a 6T cell", "it took 100s", "2:4 and 1:16", "GPT-4, H-100, 2-D, x-axis",
     "64 128 256", "75 % of it", "**bold** text", "Q K V. X.", "and/or", "I said no. 32 lanes wait.",
     "One - 1 GB", "Load matrix B. Threads wait.", "Divide by N. Memory is slow."],
)  # fmt: skip
def test_what_only_looks_like_an_idiom_is_read_as_it_stands(text):
    assert to_spoken(text, {}) == literally(text)


def test_a_respelling_wins():
    assert (
        to_spoken("2 GiB ∈ II.", {"GiB": "gibs", "∈": "of", "II": "eye-eye"}).text == "two gibs of eye-eye."
    )


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Dr. Lee, in Fig. 3, has approx. 5 in the U.S. market.", 1),
        ("John L. Hennessy and J. R. Smith wrote it.", 1),
        ("It is made in the U.S. It has caches, etc. The rest is wire.", 3),
        ("Three levels\n- registers\n- shared memory\n- HBM", 4),
        ("registers\nshared memory", 2),
        ("A sentence that its writer has wrapped, being long, at\nthe edge of the editor.", 1),
    ],
)
def test_sentences(text, count):
    assert len(estimate(to_spoken(text, {})).sentence_starts) == count


@pytest.mark.usefixtures("tiny_scene")
def test_a_list_in_a_block_keeps_its_lines_for_the_voice(tmp_path):
    [beat] = load_script(write_storyboard(tmp_path, "- say: |\n    - cache\n    - memory")).chapters[0].beats
    assert (beat.text, beat.speech({}).text) == ("- cache - memory", "cache. memory")


@pytest.mark.usefixtures("tiny_scene")
def test_a_symbol_with_no_name_draws_a_warning_until_the_voice_is_given_words(tmp_path):
    [problem] = load_script(write_storyboard(tmp_path, "- say: x ⊞ y ∈ S, or a || b 🙂.")).problems
    assert (problem.severity, problem.place.line) == ("warning", 7)
    assert "say `⊞` (U+229E), `🙂` (U+1F642)." in problem.message
    assert not load_script(write_storyboard(tmp_path, "- say: x ⊞ y.\n  spoken: x with y.")).problems


@pytest.mark.parametrize(
    ("one", "other"), [("x=1", "x=-1"), ("£5", "€5"), ("x = 2", "x *= 2"), ("m ≪ n", "m ≫ n")]
)
def test_a_recording_is_stale_when_a_sign_changes(one, other):
    assert not same_words(one, other)


@pytest.mark.parametrize(
    ("written", "recorded"),
    [
        ("the 1990s", "the nineteen nineties"),
        ("80 GiB", "eighty gigabytes"),
        # The first release took each of these.
        ("80 GiB", "eighty gibibytes"),
        ("$2.50", "two point five zero dollars"),
        ("Part II", "part ii"),
        ("Fig. 3, approx. N-1", "fig three approx N-one"),
        ("a 7B model", "a seven byte model"),
    ],
)
def test_a_recording_of_the_same_words_is_good(written, recorded):
    assert same_words(written, recorded)


PIECES = [*" ".join(READINGS).split(), *" \n.-%*^$€½²", "9" * 30, "U.S.", "A.", "ⁿ", "\u200b", "٣", "㎒"]


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES) | st.just(" "), max_size=10).map("".join))
def test_idioms_in_any_company_leave_each_item_its_place(text):
    spoken = to_spoken(text, {})
    assert len(spoken.said) == len(text.split())
    assert not any(map(str.isdigit, spoken.text))
