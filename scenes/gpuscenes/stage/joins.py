"""The picture that one chapter leaves for the next to open on."""

from collections.abc import Callable, Iterable, Sequence

from manim import VMobject

from gpuscenes.parts.exemptions import Exemption, exempt
from gpuscenes.parts.paint import Things, leaves, origin_of, twin_of


class LeftPicture:
    """Copies of the leaves as the viewer last saw them, which can still be found by name."""

    def __init__(self, seen: Sequence[VMobject], find: Callable[[str], Iterable[Things]]) -> None:
        self._copies = {origin_of(leaf): twin_of(leaf) for leaf in seen}
        self._find = find
        self.leaves = list(self._copies.values())
        for leaf in self.leaves:
            for name in ("origin", "fine", "unveiled", "veil"):
                vars(leaf).pop(name, None)
        exempt(self.leaves, Exemption.RECEDING)

    def named(self, name: str) -> list[VMobject]:
        found = (
            [self._copies[leaf] for leaf in leaves(each) if leaf in self._copies] for each in self._find(name)
        )
        return next(filter(None, found), [])
