"""Colours by role, and fonts by face. One role keeps one colour, in shapes and in words."""

from collections.abc import Iterable, Mapping
from colorsys import hls_to_rgb, rgb_to_hls
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, TypeAlias

Face: TypeAlias = Literal["regular", "bold", "mono"]

_SATURATION_KEPT = 0.45


@dataclass(frozen=True)
class FontFile:
    """It travels whole, so a worker needs no file. `identity` stands for `content` in cache keys."""

    identity: str
    content: bytes = field(compare=False, repr=False)


@dataclass(frozen=True)
class Theme:
    """Each colour is `#RRGGBB`. `fonts` holds the faces that replace the packaged ones."""

    background: str
    panel: str
    edge: str
    text: str
    secondary: str
    idle: str
    lanes: str
    tensor: str
    waste: str
    on_chip: str
    off_chip: str
    control: str
    link: str
    fonts: Mapping[str, FontFile] = field(default_factory=dict, hash=False)

    @property
    def is_light(self) -> bool:
        return sum(rgb(self.background)) > 1.5

    def tint(self, color: str, strength: float = 0.2) -> str:
        """An opaque colour part of the way from the background to `color`."""
        return (_pastel if self.is_light else mix)(self.background, color, strength)


@lru_cache(maxsize=4096)
def _pastel(background: str, color: str, strength: float) -> str:
    """A tint on a light background. Weak ones lie behind text, and are made paler to keep it legible."""
    plain = mix(background, color, strength * min(1, 0.55 * (1 + strength)))
    # A deep ink mixed with paper turns grey, so some of its saturation is put back.
    hue, _, saturation = rgb_to_hls(*rgb(color))
    vivid = _hex(hls_to_rgb(hue, rgb_to_hls(*rgb(plain))[1], saturation))
    return mix(plain, vivid, _SATURATION_KEPT * min(1, 10 * strength))


def rgb(color: str) -> tuple[float, float, float]:
    red, green, blue = bytes.fromhex(color[1:])
    return red / 255, green / 255, blue / 255


def contrast(first: Iterable[float], second: Iterable[float]) -> float:
    """The WCAG ratio between two RGB colours."""

    def luminance(color: Iterable[float]) -> float:
        linear = (
            part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in map(float, color)
        )
        return float(
            sum(part * weight for part, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))
        )

    darker, lighter = sorted((luminance(first), luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def mix(start: str, end: str, amount: float) -> str:
    return _hex(a + (b - a) * amount for a, b in zip(rgb(start), rgb(end), strict=True))


def _hex(channels: Iterable[float]) -> str:
    return "#" + bytes(round(255 * min(1, max(0, channel))) for channel in channels).hex().upper()
