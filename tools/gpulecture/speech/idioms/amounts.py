"""Money, dates, times, decades, and figures that are written in a short way."""

import re
import unicodedata
from fractions import Fraction

from gpulecture.speech.idioms.rules import START, rule, words_after, words_before
from gpulecture.speech.names import LETTER_A
from gpulecture.speech.numbers import in_pairs, number_in_words, ordinal_in_words
from gpulecture.speech.units import SCALE_WORDS

_AMOUNT = r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,21})(?:\.[0-9]+)?(?![0-9])"
_SCALES = {"k": "thousand", "m": "million", "b": "billion", "bn": "billion", "t": "trillion"}
_SCALE = rf"(?:[kKmMBT]|bn|\s(?:{'|'.join(sorted(SCALE_WORDS))}))\b"
_CURRENCIES = {"$": "dollar", "€": "euro", "£": "pound", "¥": "yen", "₹": "rupee", "₩": "won", "¢": "cent"}
_SIGN = f"[{''.join(_CURRENCIES)}]"
_MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
_COUNTED = r"[\s-](?:param|model|token|transistor|dense|LLM|Llama|checkpoint|user|people)"
_MODEL = r"(?i)(?:llama|mi[sx]tral|qwen|gemma|gpt|falcon|phi|deepseek)[\s\d.x-]*$"


def _money(match: re.Match[str]) -> str:
    sign, amount, scale = match["sign"], match["amount"], (match["scale"] or "").strip()
    name, upper = _CURRENCIES[sign], match.groupdict().get("upper")
    # "A $40k card" is a forty thousand dollar card.
    describes = re.search(r"(?i)\ban?\s$", words_before(match)) and re.match(r"\s\w", words_after(match))
    whole, _, cents = amount.partition(".")
    has_cents = len(cents) == 2 and sign in "$€£" and not (scale or upper or describes)
    is_one = (whole if has_cents else amount) == "1" and not (scale or upper)
    name += "" if is_one or describes or name in ("yen", "won") else "s"
    if has_cents:
        small = ("penny", "pence") if sign == "£" else ("cent", "cents")
        parts = [f"{whole} {name}"] * (whole != "0" or cents == "00")
        words = " and ".join(parts + [f"{int(cents)} {small[cents != '01']}"] * (cents != "00"))
    else:
        figure = " to ".join(map(number_in_words, filter(None, [amount, upper])))
        words = " ".join(filter(None, [figure, _SCALES.get(scale.lower(), scale), name]))
    return words + (" per " if match["per"] else "")


def _grouped(match: re.Match[str]) -> str:
    is_list = all(_is_power_of_two(group) for group in match[0].split())
    return match[0] if is_list else ",".join(match[0].split())


def _is_power_of_two(digits: str) -> bool:
    return digits.isdigit() and digits[0] != "0" and int(digits).bit_count() == 1


def _billions(match: re.Match[str]) -> str:
    """`32B` is bytes and `7B` billions, unless the words beside it say otherwise."""
    after = words_after(match)
    is_count = re.match(_COUNTED, after) or re.search(_MODEL, words_before(match))
    is_size = _is_power_of_two(match[1]) or re.match(r"/|\s(?:per|each|sector|line|of|long|wide)", after)
    return f"{match[1]} billion" if is_count or not is_size else match[0]


def _time(match: re.Match[str]) -> str:
    """`1:16` is a ratio, unless it looks like a time."""
    hour, minutes = match.groups()
    has_half = re.match(r"(?i)\s?[ap]\.?m\b", words_after(match))
    is_timed = re.search(r"(?i)\b(?:at|until|from|by|before|after)\s$", words_before(match))
    is_round = minutes in ("15", "30", "45") or (is_timed and int(minutes) % 5 == 0)
    if not (has_half or "0" in (hour[0], minutes[0]) or (is_round and hour != "1")):
        return match[0]
    if minutes == "00":
        return f"{int(hour)}{'' if has_half else ' o’clock'}"
    return f"{int(hour)} {'oh ' * (minutes[0] == '0')}{int(minutes)}"


def _decade(digits: str) -> str:
    words = in_pairs(digits) if len(digits) == 4 else number_in_words(digits)
    return re.sub("y$", "ie", words) + "s"


def _fraction(match: re.Match[str]) -> str:
    part = Fraction(unicodedata.numeric(match[2])).limit_denominator(10)
    if not match[1]:
        return f"{part} "
    name = {2: "half", 4: "quarter"}.get(part.denominator) or ordinal_in_words(str(part.denominator))
    article = "an" if name == "eighth" else "a"
    return f"{match[1]} and {f'{article} {name}' if part.numerator == 1 else part} "


RULES = (
    rule(r"(?<![\w.,])(?<!\d )[1-9][0-9]{0,2}(?: [0-9]{3}){1,6}(?![\w-]|,\d| \d)", _grouped),
    rule(
        rf"(?:\bUS)?(?P<sign>{_SIGN})(?P<amount>{_AMOUNT})(?:[-–]{_SIGN}?(?P<upper>{_AMOUNT}))?"
        rf"(?P<scale>{_SCALE})?(?P<per>/(?=[^\W\d]))?(?![0-9eE])",
        _money,
    ),
    rule(rf"{START}(?P<amount>{_AMOUNT})(?P<scale>{_SCALE})?\s?(?P<sign>{_SIGN})(?P<per>/)?(?!\d)", _money),
    rule(rf"({_SIGN})(/?)", lambda sign: f" {_CURRENCIES[sign[1]]} {'per ' * len(sign[2])}"),
    rule(
        rf"{START}((?:19|20)[0-9]{{2}})-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])\b",
        lambda date: f"{_MONTHS[int(date[2]) - 1]} {ordinal_in_words(date[3])}, {in_pairs(date[1])}",
    ),
    rule(r"(?<![\w.:\[])([01]?[0-9]|2[0-3]):([0-5][0-9])(?![0-9]|[.:][0-9])", _time),
    rule(r"(?i)(?<=[0-9])([ap]\.?m)\b", r" \1"),
    rule(r"(?<=[0-9]\s)(?:am|AM)\b", f"{LETTER_A} em"),
    rule(r"(?<=[0-9]\s)(?:pm|PM)\b", "pee em"),
    rule(
        rf"{START}(10|100|1,?000)['’]?s(?=\sof\b)",
        lambda many: {"10": "tens", "100": "hundreds"}.get(many[1], "thousands"),
    ),
    rule(rf"{START}((?:1[89]|20)[0-9]0)['’]?s\b", lambda decade: _decade(decade[1])),
    rule(r"(?:(?<![\w])['’]|(?<=\b[Tt]he\s))([2-9]0)s\b", lambda decade: _decade(decade[1])),
    rule(r"(?<![0-9.])([0-9]{1,9}(?:\.[0-9]+)?)B\b", _billions),
    rule(r"(?<=[0-9]{2}\s)B(?=[\s-](?:param|model))", "billion"),
    rule(rf"{START}({_AMOUNT})(M|bn|[KT](?={_COUNTED}))\b", lambda n: f"{n[1]} {_SCALES[n[2].lower()]}"),
    rule(r"(?:(?<![0-9])([0-9]+)\s?)?([¼-¾⅐-⅞])", _fraction),
    rule(rf"{START}([0-9]{{1,9}})(?:st|nd|rd|th)(?=[-–/])", lambda nth: ordinal_in_words(nth[1])),
    rule(r"(?<=\w)\.\.=?(?=-?\w)|(?<=[0-9])(?:\.\.\.|…)(?=[0-9A-Z])", " to "),
    # Teachers say "gigabytes" for both, and the caption keeps the difference.
    rule(r"(?<![^\W\d])([KMGTP])iB\b", r"\1B"),
)
