"""Code and mathematics: operators, minus signs, other bases, rates and addresses."""

import re

from gpulecture.speech.idioms.rules import JOIN, START, rule, words_after, words_before
from gpulecture.speech.names import LETTER_A
from gpulecture.speech.numbers import number_in_words

_IN_ADDRESSES = {
    "/": "slash", ".": "dot", "-": "dash", "_": "underscore", ":": "colon", "?": "question mark",
    "#": "hash", "~": "tilde", "%": "percent", "\\": "backslash",
}  # fmt: skip
_OPERATORS = {
    "<<<": ",", ">>>": ",", "<<=": "shift left equals", ">>=": "shift right equals",
    "*=": "times equals", "-=": "minus equals", "/=": "divide equals", "%=": "mod equals",
    "|=": "or equals", "^=": "ex-or equals", "<<": "shifted left by", ">>": "shifted right by",
    "//": "divided by", "=>": "gives", "<->": "to and from", "!=": "is not", "\\": "backslash",
}  # fmt: skip
_PERIODS = {
    "s": "second", "sec": "second", "min": "minute", "h": "hour", "hr": "hour", "mo": "month", "yr": "year",
    "tok": "token",
}  # fmt: skip
_PER = "|".join([*_PERIODS, "second|minute|hour|day|month|year|token|cycle|clock|byte|thread|user|GPU|SM"])
_OPERAND_END = r"(?<=[\w)\]])"


def _address(match: re.Match[str]) -> str:
    path = re.sub(r"^https?://", "", match[0]).replace("www.", "W W W.")
    return "".join(f" {_IN_ADDRESSES[each]} " if each in _IN_ADDRESSES else each for each in path).strip()


def _in_base(match: re.Match[str]) -> str:
    digits = [
        number_in_words(digit) if digit.isdigit() else digit.replace("A", LETTER_A)
        for digit in match[0][2:].upper().replace("_", "")
    ]
    return f" {'binary' if match[0][1] == 'b' else 'hex'} {' '.join(digits)}"


def _hyphen(match: re.Match[str]) -> str:
    """`N-1` and `a[len-1]` subtract. `GPT-4`, `H-100`, `2-D` and `x-axis` do not."""
    left, right = re.split(r"\s", words_before(match))[-1], re.split(r"\s", words_after(match))[0]
    is_variable = re.search(r"(?:^|[^\w'’-])[0-9]*[A-Za-z]$|\w_\w+$|[)\]²³]$", left)
    in_code = re.search(r"[=+*^]|\w[(\[]", left) or re.match(r"\w+[=+*^]", right)
    subtracts = (
        (is_variable and re.match(r"[0-9]{1,2}(?!\w)|[ijkmnN]\b|\(", right))
        or (in_code and re.match(r"[0-9(]|\w(?![^\W\d])|\w+[(\[]", right))
        or (re.fullmatch(r"\(?[0-9]+", left) and re.match(r"[ijknpqxyN]\b", right))
    )
    return "−" if subtracts else "-"


def _percent(match: re.Match[str]) -> str:
    before, after = words_before(match), words_after(match)
    follows_figure = re.search(r"(?<![\w.])[0-9][0-9.,]*\s?$", before)
    is_spaced = before[-1:].isspace()
    if is_spaced != after[:1].isspace() or not re.search(r"[\w)\]]\s?$", before):
        return "%"
    operand = r"\s?[0-9]" if follows_figure else r"\s?(?!of\b)[\w(]"
    return " mod " if re.match(operand, after) else "%"


def _rate(match: re.Match[str]) -> str:
    top, *under = match[0].split("/")
    if top == "tok":
        top = "token" if re.search(r"(?<![0-9.,])1\s$", words_before(match)) else "tokens"
    return " per ".join([top, *(_PERIODS.get(part, part) for part in under)])


ADDRESSES = (
    rule(
        r"(?<![^\s(<\"“`])(?:https?://|www\.|[\w.-]{1,60}\.(?:com|org|net|io|co|edu|ai|dev)/|[.~]?/(?=[a-z]{2,}/)"
        r"|(?=[\w./-]{2,80}/[\w-]+\.[a-z]{1,4}\b(?!\())[a-zA-Z]{2})[^\s<>\"”`]*[\w/]",
        _address,
    ),
)
RULES = (
    rule(rf"{START}0(?:[xX][0-9a-fA-F][0-9a-fA-F_]*|b[01][01_]*)\b", _in_base),
    rule(rf"{_OPERAND_END}(?:\*\*(?=[\w(-])|\s\*\*\s)(-?[0-9]*)", r"^\1"),
    rule(rf"{_OPERAND_END}\s\^\s([23])\b", r"^\1"),
    rule("|".join(map(re.escape, _OPERATORS)), lambda operator: f" {_OPERATORS[operator[0]]} "),
    rule(r"%", _percent),
    rule(r"(?<![\w|])\|([^\s|]{1,20})\|(?![\w|])", r"the size of \1"),
    rule(r"(?<!\|)\|(?!\|)", " or "),
    rule(r"(?<![^\s(&|])!(?=[A-Za-z(])", "not "),
    rule(r"(?<![^\s`(])--(?=[a-z])", "dash dash "),
    rule(r"(?<=\b[a-z])--(?!\w)", " minus minus"),
    rule(r"(?<![^\s=(\[{,<>*/+`\"“])-(?=[\w(∞.])(?!\.\D)|(?<=\^)-(?![0-9])", "−"),
    rule(r"(?<=[\w)\]²³])-(?=[\w(])", _hyphen),
    rule(r"(?<=[A-Z)\]]\s)-(?=\s1\b(?![.,][0-9]|\s[A-Z]))", "−"),
    rule(r"\b[Ii]nf\b", "infinity"),
    # A figure must open its item for its unit to agree with it.
    rule(r"(?<=[<>≤≥=])(?=[−~]?[0-9])", JOIN),
    rule(rf"(?<![\w/])(?:tok|[a-z]{{3,}}s)(?:/(?:{_PER}))+\b", _rate),
    rule(r"(?<=\bper\s)(?:hr|h|mo|yr|sec|s|min)\b", lambda period: _PERIODS[period[0]]),
)
