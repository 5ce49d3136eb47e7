"""The line that gives a thread its position, with one thread's values over its names."""

from manim import VGroup

from gpuscenes.diagrams.block import Block
from gpuscenes.diagrams.warp import by_mask
from gpuscenes.kinds.threads.thread_index.data import ThreadIndexData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Label,
    Motion,
    Stage,
    Stagger,
    View,
    around,
    box_of,
    fit,
    polygon,
    rect,
    row,
)
from gpuscenes.parts.label import FIGURE, in_a_row
from gpuscenes.parts.paint import BEHIND, faint, layer

_TOP, BELOW = CONTENT.rows((1, 3.3), gap=NEAR)
_VALUES, _CODE = _TOP.rows((1.4, 1))
_CODE_SIZE = 58


class Formula(View[ThreadIndexData]):
    def __init__(self, stage: Stage[ThreadIndexData]) -> None:
        super().__init__(stage)
        theme = self.theme
        self._colors = theme.control, theme.link, theme.lanes, theme.text
        keys = "block_name", "size_name", "thread_name"
        self.names = [
            Label(self.word(key), color, _CODE_SIZE, "mono")
            for key, color in zip(keys, self._colors, strict=False)
        ]
        self.joints = [
            Label(text, theme.text, _CODE_SIZE, "mono") for text in ("int i = ", " * ", " + ", ";")
        ]
        pieces = [piece for pair in zip(self.joints, self.names, strict=False) for piece in pair]
        self.line = fit(in_a_row(_CODE.center, *pieces, self.joints[-1], gap=0), _CODE)

    def statement(self, text: str) -> Label:
        return fit(Label(text, self.theme.text, _CODE_SIZE + 8, "mono"), _TOP)

    def values(self, *numbers: object) -> list[Label]:
        """Block, size, thread and position, or the first three."""
        places = [*map(around, self.names), around(self.joints[0]).moved(-APART * 1.1)]
        return [
            Label(str(number), color, FIGURE + 12, "bold", max_width=place.width).at(
                (place.center[0], _VALUES.center[1])
            )
            for number, color, place in zip(numbers, self._colors, places, strict=False)
        ]

    def signs(self) -> list[Label]:
        """Times, plus and equals."""
        across = [around(joint).center[0] for joint in self.joints[1:3]] + [around(self.names[0]).left - NEAR]
        return [
            Label(sign, self.theme.secondary, FIGURE + 10).at((x, _VALUES.center[1]))
            for sign, x in zip("×+=", across, strict=True)
        ]

    def guarded_sum(self) -> VGroup:
        """The test, and then the statement that it guards."""
        test, work = (line.strip() for line in self.data.code[-2:])
        parts = (
            Label(test, self.theme.control, _CODE_SIZE + 8, "mono"),
            Label(work, self.theme.text, _CODE_SIZE + 8, "mono"),
        )
        return fit(row(*parts, gap=APART * 0.7), _TOP)


class FullSize(View[ThreadIndexData]):
    """The grid's first blocks and its last, which is also drawn large."""

    def __init__(self, stage: Stage[ThreadIndexData]) -> None:
        super().__init__(stage)
        theme, data, width = self.theme, self.data, int(self.gpu.warp_size)
        strip, lower = BELOW.rows((1, 4), gap=APART)
        *firsts, gap, last = strip.columns((1, 1, 1, 1, 1, 1.4), TIGHT)
        frames = [rect(place, theme.panel, theme.secondary, radius=12) for place in (*firsts, last)]
        names = [
            *(self.text.name("block", block=n) for n in range(len(firsts))),
            self.text.name("last_block", theme.control),
        ]
        self.grid = [
            *(VGroup(frame, name.inside(frame)) for frame, name in zip(frames, names, strict=True)),
            Label("…", theme.secondary, FIGURE).at(gap.center),
        ]
        self.last = Block(lower.inset(APART * 2, 16), data.parameters.full_threads, width, theme, gap=6)
        frame = box_of(self.last.frame)
        self.beam = layer(
            polygon([last.at(0, 1), last.at(1, 1), frame.at(1, 0), frame.at(0, 0)], faint(theme.text, 0.1)),
            BEHIND,
        )
        self.owner = self.last.warps[data.last_thread // width].cells[data.last_thread % width]

    def mask_spare(self) -> Motion:
        mask, width = self.data.full_mask, int(self.gpu.warp_size)
        masks = (
            [*mask[first : first + width], *[False] * width][:width] for first in range(0, len(mask), width)
        )
        return Stagger(
            warp.turn(by_mask(each, "done")) for warp, each in zip(self.last.warps, masks, strict=True)
        )
