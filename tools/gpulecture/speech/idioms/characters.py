"""Characters beyond the keyboard: pasted forms of ordinary ones, and symbols that have a name."""

import re
import unicodedata

from gpulecture.speech.idioms.rules import rule

_SYMBOLS = {
    "∈": "in", "∉": "not in", "∝": "is proportional to", "≪": "is much less than",
    "≫": "is much greater than", "∂": "partial", "∇": "the gradient of", "∑": "the sum of",
    "∏": "the product of", "∫": "the integral of", "∆": "delta", "∀": "for all", "∃": "there exists",
    "∅": "the empty set", "∪": "union", "∩": "intersect", "⊂": "is a subset of", "⊆": "is a subset of",
    "∧": "and", "∨": "or", "¬": "not", "≡": "is equivalent to", "≃": "about", "≅": "about", "∼": "about",
    "⩽": "is at most", "⩾": "is at least", "⇒": "implies", "⟶": "to", "↦": "maps to", "←": "gets",
    "↔": "to and from", "⇔": "if and only if", "⋅": "times", "∙": "times", "∗": "times", "✕": "times",
    "⊙": "element-wise times", "⊗": "outer product", "⊕": "ex-or", "⊤": "transposed", "∓": "minus or plus",
    "⌈": "the ceiling of", "⌉": "", "⌊": "the floor of", "⌋": "", "′": "prime", "″": "double prime",
    "‰": "per thousand", "§": "section", "№": "number", "©": "copyright", "®": "", "™": "",
}  # fmt: skip
_LOOK_ALIKES = {"‐": "-", "‑": "-", "‒": "-", "⁄": "/", "∕": "/", "℃": "°C"}
_RAISED_LETTERS = "ⁿⁱˣᵏᵐᵈ"


def ordinary(item: str) -> str:
    return item if item.isascii() else "".join(map(_ordinary, unicodedata.normalize("NFC", item)))


def _ordinary(character: str) -> str:
    form, plain = unicodedata.decomposition(character), unicodedata.normalize("NFKC", character)
    if character in _LOOK_ALIKES:
        return _LOOK_ALIKES[character]
    if unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f":  # These are invisible.
        return ""
    if character.isdecimal() or "Ⅰ" <= character <= "ⅿ":
        return str(int(unicodedata.numeric(character)))
    if character in _RAISED_LETTERS:
        return f"^{plain}"
    if form.startswith("<sub>") and plain.isalpha():
        return f"_{plain}"
    is_pasted = form.startswith(("<font>", "<wide>", "<square>", "<circle>")) or "ﬀ" <= character <= "ﬆ"
    return plain.replace(" ", "") if is_pasted else character


def _greek(letter: re.Match[str]) -> str:
    return f" {unicodedata.name(letter[0]).split()[-1].lower().replace('lamda', 'lambda')} "


RULES = (
    rule(f"[{''.join(_SYMBOLS)}]", lambda symbol: _SYMBOLS[symbol[0]] and f" {_SYMBOLS[symbol[0]]} "),
    # A lone letter is mathematics. Several are a Greek word, and μ before a letter is a prefix.
    rule(r"(?<![Ά-ώ])(?!μ[a-zA-Z])[Α-ΡΣ-Ωα-ω](?![Ά-ώ])", _greek),
)
