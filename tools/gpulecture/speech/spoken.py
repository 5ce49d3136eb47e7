"""Caption text in the words that the voice says, item by item."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from gpulecture.speech.idioms import listed_items, plain_items
from gpulecture.speech.names import LETTER_A, SPOKEN_SYMBOLS, listed, name_in_words
from gpulecture.speech.numbers import FIGURE, figure_in_words, in_pairs, ordinal_in_words
from gpulecture.speech.units import SCALE_WORDS, unit_in_words


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ABBREVIATIONS = {"vs.": "versus", "vs": "versus", "e.g.": "for example", "i.e.": "that is", "al.": "al"}
_SINGULAR_ARTICLES = _words("a an each every one single")
_NOT_NOUNS = _words("a an and at away for from in is of on or per that the to with")
# A unit before one of these describes it, as in "32 B sectors", and stays singular.
_NOUNS = _words(
    "array block budget buffer bus cache card chip chunk clock die element file gpu limit line link "
    "load matrix model page piece pipe request sector segment slice stack tile transfer value word"
)
_BEFORE_YEARS = _words("in since until by from before after around")
_OPERATORS = _words("plus minus times equals + - − × * / = < >")
_AFTER_LETTER_A = _OPERATORS | _words("is and has holds or by")
_SYMBOL_CATEGORIES = _words("Sc Sk Sm So No Nl Co Cn")
_ITEM = re.compile(r"""(?P<open>[(\[{"“‘'`*]*)(?P<core>.*?)(?P<close>[)\]}"”'`*.,;:!?…—–]*)""")


@dataclass(frozen=True)
class Captioned:
    """A caption's word, and the stretch of the voice's items that it is heard over."""

    text: str
    start: float
    end: float


@dataclass(frozen=True)
class Spoken:
    """`said[i]` is what the voice says for `written[i]`: any number of words, or nothing."""

    written: tuple[str, ...]
    said: tuple[str, ...]
    captioned: tuple[Captioned, ...] | None = None
    """The captions' words, where they are not `written`."""

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.said))


@dataclass(frozen=True)
class _Item:
    core: str = ""
    pause: str = ""
    in_brackets: bool = False


def to_spoken(text: str, pronunciations: Mapping[str, str]) -> Spoken:
    return _spoken(text, tuple(pronunciations.items()))


@lru_cache(maxsize=4096)  # A render asks three times for each beat.
def _spoken(text: str, respellings: tuple[tuple[str, str], ...]) -> Spoken:
    pronunciations = dict(respellings)
    plain = [item.split() for item in _plain(text, pronunciations)]
    said = iter(_said([part for parts in plain for part in parts], pronunciations))
    return Spoken(
        tuple(text.split()), tuple(" ".join(filter(None, islice(said, len(parts)))) for parts in plain)
    )


def literally(text: str) -> Spoken:
    """With no idiom understood: `1990s` is so many seconds."""
    return Spoken(tuple(text.split()), tuple(_said(text.split(), {})))


def unspeakable(text: str, pronunciations: Mapping[str, str]) -> list[str]:
    """The symbols that the voice has no words for, each once."""
    items = [item for item in _plain(text, pronunciations) if not _is_listed(item, pronunciations)]
    return [
        character
        for character in dict.fromkeys("".join(items).replace("||", ""))
        if (unicodedata.category(character) in _SYMBOL_CATEGORIES or character in "¶†‡※‖")
        and character not in SPOKEN_SYMBOLS
        and character not in "`₀₁₂₃₄₅₆₇₈₉"
    ]


def _plain(text: str, pronunciations: Mapping[str, str]) -> list[str]:
    items = listed_items(text)
    pairs = zip(items, plain_items(items), strict=True)
    return [item if item != plain and _is_listed(item, pronunciations) else plain for item, plain in pairs]


def _is_listed(item: str, pronunciations: Mapping[str, str]) -> bool:
    return listed(_parse(item, pronunciations).core, pronunciations) is not None


def _said(written: Sequence[str], pronunciations: Mapping[str, str]) -> list[str]:
    items = [_parse(item, pronunciations) for item in written]
    said: list[str] = []
    last_said = None
    for index, item in enumerate(items):
        words = _Reading(items, index, pronunciations).words()
        # A dash or a bracket is a pause, which the voice takes from the word before it.
        pause_before = ("," if item.in_brackets else "") if words else item.pause
        if last_said is not None and said[last_said][-1] not in ".,;:!?":
            said[last_said] += pause_before
        said.append(words and words + item.pause)
        last_said = index if words else last_said
    return said


def sentence_ends(items: Sequence[str]) -> list[bool]:
    """For each item, whether a sentence ends with it."""
    said = to_spoken(" ".join(items), {}).said
    ends = [words.endswith((".", "!", "?")) for words in said]
    for index in range(1, len(items)):  # In "1 000 000." the first item says it all.
        if not said[index] and ends[index - 1] and not items[index - 1].endswith((".", "!", "?")):
            ends[index - 1], ends[index] = False, True
    return ends


def stay_together(first: str, second: str) -> bool:
    """Whether two neighbouring written items are a number and its unit, or its next three digits."""
    number, unit = _parse(first, {}), _parse(second, {}).core
    is_unit = unit in SCALE_WORDS or unit in ("%", "×") or unit_in_words(unit, plural=True) is not None
    return (is_unit or re.fullmatch(r"[0-9]{3}", unit) is not None) and _is_amount(number)


def _parse(written: str, pronunciations: Mapping[str, str]) -> _Item:
    written = unicodedata.normalize("NFC", written).replace("’", "'")
    parts = _ITEM.fullmatch(written)
    assert parts is not None
    core, close = parts["core"], parts["close"]
    if written == "*":
        return _Item("*")
    if close.startswith(".") and (f"{core}." in pronunciations or f"{core.lower()}." in _ABBREVIATIONS):
        core, close = f"{core}.", close[1:]
    close = close.replace("...", "…")
    pause = next((mark for mark in "?!.;:," if mark in close), "")
    if any(mark in close for mark in "…—–") or (")" in close and "(" not in core):
        pause = pause or ","
    return _Item(core, pause, "(" in parts["open"])


def _is_amount(item: _Item) -> bool:
    return not item.pause and (item.core in SCALE_WORDS or FIGURE.fullmatch(item.core) is not None)


@dataclass(frozen=True)
class _Reading:
    """One item, read in the light of its neighbours."""

    items: list[_Item]
    index: int
    pronunciations: Mapping[str, str]

    def at(self, offset: int) -> _Item:
        position = self.index + offset
        return self.items[position] if 0 <= position < len(self.items) else _Item(pause=".")

    def words(self) -> str:
        core, before = self.at(0).core, self.at(-1)
        if (respelled := listed(core, self.pronunciations)) is not None:
            return respelled
        if core.lower() in _ABBREVIATIONS:
            return _ABBREVIATIONS[core.lower()]
        if core in ("a", "A"):
            return LETTER_A if self._is_letter() else core
        if core == "-":
            is_sum = all(len(item.core) == 1 or FIGURE.match(item.core) for item in (before, self.at(1)))
            return "minus" if is_sum else ""
        if core in SCALE_WORDS and before.core.startswith("$") and _is_amount(before):
            return f"{core} dollars"
        if re.fullmatch(r"[x×][0-9]+", core):
            return f"by {name_in_words(core[1:], {})}"
        if figure := FIGURE.match(core):
            return self._figure(figure)
        counted = _is_amount(before)
        plural = self._is_plural(before.core, -2) if counted else self._is_plural_alone()
        words = self._unit(core, plural, counted) or name_in_words(core, self.pronunciations)
        # The voice drops the s of "GPUs" where that is a whole clause, as in a list.
        if before.pause and (self.at(0).pause or not self.at(1).core) and re.fullmatch("[A-Z]{2,}s", words):
            return " ".join(words[:-1]).replace("A", LETTER_A) + "'s"
        return words

    def _unit(self, symbol: str, plural: bool, after_number: bool = True) -> str | None:
        words = unit_in_words(symbol, plural=plural, after_number=after_number)
        return words and " ".join(name_in_words(word, self.pronunciations) for word in words.split())

    def _figure(self, figure: re.Match[str]) -> str:
        rest, first = figure.string[figure.end() :], figure["first"]
        if re.fullmatch(r"[0-9]{1,9}(st|nd|rd|th)", figure.string):
            return ordinal_in_words(first)
        if figure.string == first and self._is_year_or_product(first):
            return in_pairs(first)
        words = figure_in_words(figure)
        if figure["dollars"] and self.at(1).core not in SCALE_WORDS:
            words += " dollar" if first == "1" else " dollars"
        plural = not rest.startswith("-") and self._is_plural(figure[0], -1)
        tail = {"x": "times", "k": "thousand"}.get(rest) or self._unit(rest.removeprefix("-"), plural)
        return f"{words} {tail or name_in_words(rest, self.pronunciations)}".strip()

    def _is_year_or_product(self, digits: str) -> bool:
        before = self.at(-1).core
        if not re.fullmatch(r"[1-9][0-9]{3}", digits):
            return False
        counts = not self.at(0).pause and stay_together(digits, self.at(1).core or "-")
        is_year = before.lower() in _BEFORE_YEARS and 1950 <= int(digits) < 2040 and not counts
        return is_year or before in ("RTX", "GTX")

    def _is_plural(self, amount: str, article_offset: int) -> bool:
        if amount.lstrip("~≈+-−") == "1":
            return False
        following = "" if self.at(0).pause else self.at(1).core.lower()
        if not following or following in _NOT_NOUNS:
            return True
        has_article = self.at(article_offset).core.lower() in _SINGULAR_ARTICLES
        return not (has_article or following in _NOUNS or following.removesuffix("s") in _NOUNS)

    def _is_plural_alone(self) -> bool:
        core = self.at(0).core
        if core.lower() in ("flop", "flops"):
            return core != "FLOP"
        return self.at(-1).core.lower() not in _SINGULAR_ARTICLES | {"per"}

    def _is_letter(self) -> bool:
        item, before, after = self.at(0), self.at(-1), self.at(1)
        mid_sentence = before.pause not in (".", "!", "?", ":")
        if item.pause or not after.core or (item.core == "A" and mid_sentence):
            return True
        return after.core in _AFTER_LETTER_A
