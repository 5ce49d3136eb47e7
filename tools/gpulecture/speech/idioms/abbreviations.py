"""Full stops that end no sentence, and Roman numerals.

A sentence splitter would not replace this: the voice needs the long forms anyway, and pysbd ends a sentence
in the middle of "approx. 5".
"""

import re

from gpulecture.speech.idioms.rules import START, rule, words_after, words_before
from gpulecture.speech.names import LETTER_A

_LEADING = {
    "Dr": "Doctor", "Prof": "Professor", "Mr": "Mister", "Mrs": "Missus", "Ms": "Miz", "St": "Saint",
    "approx": "approximately", "Approx": "Approximately", "cf": "compare", "Cf": "Compare",
    "w.r.t": "with respect to", "a.k.a": "also known as", "incl": "including", "excl": "excluding",
    "esp": "especially", "avg": "average", "Avg": "Average",
}  # fmt: skip
_BEFORE_NUMBERS = {
    "fig": "figure", "figs": "figures", "eq": "equation", "eqn": "equation", "sec": "section",
    "ch": "chapter", "vol": "volume", "no": "number", "p": "page", "pp": "pages", "ref": "reference",
    "tab": "table", "alg": "algorithm", "ca": "about", "jan": "January", "feb": "February", "mar": "March",
    "apr": "April", "aug": "August", "sep": "September", "sept": "September", "oct": "October",
    "nov": "November", "dec": "December",
}  # fmt: skip
_TRAILING = {"etc": "et cetera", "Inc": "Inc", "Corp": "Corp", "Ltd": "Limited", "Jr": "Junior"}
_OPENS_SENTENCE = re.compile(
    r"\s*$|\s+(?:A|An|The|It|Its|This|That|These|Those|We|You|They|He|She|I|Each|Every|All|One|Two|So|But|And|"
    r"Then|Now|Next|Here|There|If|In|On|At|For|To|With|When|What|Why|How|No|Not|Our|Your|Both|Most)\b(?!\.)"
)
_LABELS = r"Part|Chapter|Section|Phase|Volume|Act|Type|Level|Stage|Appendix|Table|Figure|War|Lecture|Week"
_LETTERED = rf"(?:{_LABELS}|Matrix|Vector|Array|Tile|Block|Thread|Warp|Row|Column|Kernel|Plan|Option|[A-Z]+)"
_VARIABLES = "ABCDIKMNOPQSVWXY"
_ROMAN = r"(?=[IVX])X{0,3}(?:IX|IV|V?I{0,3})"


def _letters(letters: str) -> str:
    return " ".join(LETTER_A if letter == "A" else letter for letter in letters.upper() if letter.isalpha())


def _dotted(match: re.Match[str]) -> str:
    return _letters(match[0]) + "." * bool(_OPENS_SENTENCE.match(words_after(match)))


def _trailing(match: re.Match[str]) -> str:
    return _TRAILING[match[1]] + "." * bool(re.match(r"\s*$|\s+[A-Z]", words_after(match)))


def _initial(match: re.Match[str]) -> str:
    """In a lecture, a capital before a full stop is more often a matrix than a person."""
    before, after = words_before(match), words_after(match)
    in_a_run = re.match(r"\s[A-Z]\.\s[A-Z]", after) or re.search(r"(?:^|\s)[A-Z]\.\s$", before)
    in_a_name = re.search(rf"(?:^|\b(?!{_LETTERED}\s)[A-Z]\w+\s)$", before)
    is_credit = match[1] not in _VARIABLES and re.search(r"(?:\b(?:by|and|from|with|to)|[.,])\s$", before)
    is_initial = (in_a_run or in_a_name or is_credit) and not _OPENS_SENTENCE.match(after)
    return _letters(match[1]) if is_initial else match[0]


def _reference(match: re.Match[str]) -> str:
    """In lower case, `no.` or `sec.` may end a sentence before one that opens with a figure."""
    name = match[1].lower()
    ends = match[1] in ("no", "sec", "p", "tab") and not re.search(
        r"(?i)(?:\b(?:see|on|in)\s|\()$", words_before(match)
    )
    return match[0] if ends else _BEFORE_NUMBERS[name]


def _roman(match: re.Match[str]) -> str:
    values = [{"I": 1, "V": 5, "X": 10}[letter] for letter in match[0]]
    if len(values) == 1 and not re.search(rf"\b(?:{_LABELS})\s$", words_before(match)):
        return match[0]
    return str(sum(-value if value < max(values[n:]) else value for n, value in enumerate(values)))


RULES = (
    rule(rf"{START}({'|'.join(map(re.escape, _LEADING))})\.(?=\s+\S)", lambda short: _LEADING[short[1]]),
    rule(rf"(?i){START}({'|'.join(_BEFORE_NUMBERS)})\.(?=\s\(?[0-9])", _reference),
    rule(rf"{START}({'|'.join(_TRAILING)})\.", _trailing),
    rule(rf"{START}(?:(?:[A-Z]\.){{2,}}|Ph\.D\.|[ap]\.m\.)", _dotted),
    rule(r"(?<![^\s(])([A-Z])\.(?=\s[A-Z](?:[a-z]|\.))", _initial),
    rule(rf"(?<!\S)(?!XX){_ROMAN}(?![\w/’'-])(?<=[IVX])", _roman),
)
