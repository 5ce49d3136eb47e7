"""Whether a recording of one text will do for another."""

import re
import unicodedata

from gpulecture.speech.names import SPOKEN_SYMBOLS
from gpulecture.speech.spoken import Spoken, literally, to_spoken

_OPERATOR = re.compile(r"(?<=[=(\[,<>*/+])-(?=\w)|(?<!\S)-(?=[^\W\d])|[-*]=|(?<=\w)\s?\*\*\s?(?=\d)|!(?=\w)")


def same_words(one: str, other: str) -> bool:
    """True of texts that differ only in case, in punctuation or in whether a figure is spelled out.

    A creator may have read `80 GiB` or `9:30` literally, so that reading counts too, with the signs that
    it passes over.
    """
    if _words(to_spoken(one, {})) == _words(to_spoken(other, {})):
        return True
    return _words(literally(one)) == _words(literally(other)) and _signs(one) == _signs(other)


def _words(spoken: Spoken) -> list[str]:
    return re.findall(r"[^\W_]+", spoken.text.casefold())


def _signs(text: str) -> list[str]:
    symbols = [each for each in text if unicodedata.category(each) in ("Sc", "Sm")]
    unread = [each for each in symbols if each not in SPOKEN_SYMBOLS and each != "$"]
    return unread + [operator.strip() for operator in _OPERATOR.findall(text)]
