"""The model's one kind of failure."""

import difflib
from collections.abc import Iterable


class ModelError(ValueError):
    """A value, name or expression that the model refuses. The message is meant for the creator."""


class AbsentError(ModelError):
    """A sound name for something that this hardware lacks."""


def suggestion(typed: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest known name, or else the choices."""
    names = {name.lower(): name for name in sorted(known)}
    nearest = difflib.get_close_matches(typed.lower(), names, n=1, cutoff=0.6)
    if nearest:
        return f"Did you mean `{names[nearest[0]]}`?"
    return f"Choose from: {', '.join(names.values())}." if names else "There are none to choose from."
