"""Words, names and snippets of code or mathematics, as the voice should get them."""

import re
from collections.abc import Mapping

from gpulecture.speech.numbers import NUMBER, number_in_words, power_in_words

# The voice reads a lone "A" as the article.
LETTER_A = "eigh"

_SUPERSCRIPTS = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
_FROM_SUPERSCRIPT = str.maketrans(_SUPERSCRIPTS, "-0123456789")
_FROM_SUBSCRIPT = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_LETTERS = rf"[^\W\d_{_SUPERSCRIPTS}ᵀ½¼¾]+"
_SYMBOLS = {
    "<=": "is at most", "≤": "is at most", ">=": "is at least", "≥": "is at least",
    "==": "equals", "=": "equals", "!=": "is not", "≠": "is not", "<": "less than", ">": "greater than",
    "->": "to", "→": "to", "++": "plus plus", "+": "plus", "−": "minus", "±": "plus or minus",
    "×": "times", "*": "times", "·": "times", "÷": "divided by", "/": "over", "%": "percent",
    "&&": "and", "&": "and", "||": "or", "~": "about", "≈": "about", "√": "root", "∞": "infinity",
    "#": "number", "@": "at", "°": "degrees", "ᵀ": "transposed", "^": "to the power",
    "½": "one half", "¼": "one quarter", "¾": "three quarters",
}  # fmt: skip
SPOKEN_SYMBOLS = frozenset("".join(symbol for symbol in _SYMBOLS if len(symbol) == 1) + _SUPERSCRIPTS)
_PIECE = re.compile(
    rf"(?P<power>[{_SUPERSCRIPTS}]+|\^-?[0-9]+)|(?P<dot>(?<=\w)\.(?=[^\W\d]))|(?P<number>{NUMBER})"
    rf"|(?P<word>{_LETTERS}(?:'{_LETTERS})*)|(?P<arrow>-+>)|(?P<hyphen>(?<=\w)-(?=\w))|(?P<pause>[—–,;:…])"
    rf"|(?P<symbol>{'|'.join(map(re.escape, _SYMBOLS))})"
)


def listed(word: str, pronunciations: Mapping[str, str]) -> str | None:
    """The list's respelling. An entry in lower case also serves at the start of a sentence."""
    return pronunciations.get(word, pronunciations.get(word[:1].lower() + word[1:]))


def name_in_words(text: str, pronunciations: Mapping[str, str]) -> str:
    """Anything but a figure with its unit: "HBM3e", "N²", "a[i]", "tl.load", "warp's"."""
    if (respelled := listed(text, pronunciations)) is not None:
        return respelled
    if text.endswith("'s") and len(text) > 2:
        return name_in_words(text[:-2], pronunciations) + "'s"
    text = text.translate(_FROM_SUBSCRIPT)
    is_prose = re.fullmatch(rf"{_LETTERS}(?:[-'—–/]{_LETTERS})*", text) is not None
    pieces = []
    for piece in _PIECE.finditer(text):
        written = piece[0]
        match piece.lastgroup:
            case "power":
                pieces.append(power_in_words(written.translate(_FROM_SUPERSCRIPT).lstrip("^")))
            case "number":
                pieces.append(number_in_words(written))
            case "word" if written == "s" and text[: piece.start()][-1:].isdigit() and pieces:
                pieces[-1] += "es" if pieces[-1].endswith("x") else "s"  # "H100s"
            case "word" if (written == "a" and not is_prose) or (written == "A" and text != "A"):
                pieces.append(LETTER_A)
            case "word":
                pieces.append(_word(written, pronunciations))
            case "symbol" if written == "/" and is_prose and len(text) > 3:
                pieces.append("slash")
            case "symbol":
                pieces.append(_SYMBOLS[written])
            case kind:
                pieces.append({"dot": "dot", "arrow": "to", "hyphen": "-", "pause": ","}[str(kind)])
    return " ".join(pieces).replace(" - ", "-").replace(" ,", ",").strip(", ")


def _word(word: str, pronunciations: Mapping[str, str]) -> str:
    if (respelled := listed(word, pronunciations)) is not None:
        return respelled
    stem = word.removesuffix("s")
    if stem in pronunciations and len(stem) > 1:
        said = pronunciations[stem]
        return said + ("'s" if said[-1:].isupper() else "s")
    return word
