"""The package's two memories, lit and named with their sizes and waits."""

from typing import Any

from gpuscenes.diagrams.die import Die
from gpuscenes.motion.presence import Appear, Recolor
from gpuscenes.motion.travel import Flow
from gpuscenes.parts.label import LARGE
from gpuscenes.stage import Stage

_LEFT, _WIDTH = 1390, 450


def name_memories(stage: Stage[Any], die: Die, cache_name: str, memory_name: str) -> None:
    theme = stage.theme
    for name, level, part, color, top in (
        (cache_name, "cache", [die.l2], theme.on_chip, 260),
        (memory_name, "memory", die.stacks, theme.off_chip, 640),
    ):
        words = [
            stage.label(name, color, 44, "bold", max_width=_WIDTH).on_baseline((_LEFT, top)),
            stage.label(f"{level}_size", color, 96, "bold", max_width=_WIDTH).on_baseline((_LEFT, top + 110)),
            stage.label(f"{level}_wait", theme.secondary, LARGE).on_baseline((_LEFT, top + 176)),
        ]
        stage.linger(0.6, fills=True)
        stage.play(Recolor(part, theme.tint(color, 0.7)), Appear(words, offset=(20, 0)))
    stage.play(Flow(die.memory_routes(), theme.link, spacing=50), seconds=2.5, fills=True)
