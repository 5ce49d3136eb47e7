"""A language model at work: each sweep through memory gives every reply one more token."""

import math
from dataclasses import astuple
from itertools import pairwise

import numpy as np

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpuscenes.diagrams.feed import Feed
from gpuscenes.fonts import text_width
from gpuscenes.geometry import Array
from gpuscenes.kinds.general.board.items import Load, Passes
from gpuscenes.kinds.general.board.panel import BODY_PART, sized
from gpuscenes.kinds.general.board.running import GROWN, OPENED, RunningPanel
from gpuscenes.kit import Box, Label, Motion, Process, Together, ease, rect
from gpuscenes.parts.field import subdivide
from gpuscenes.parts.paint import faint, layer
from gpuscenes.parts.shapes import bars_curves, rects

_SLOTS, _MOST_DRAWN, _MOST_CACHES = 5, 2048, 64
_MEMORY, _CHIP_AND_PIPE = 0.42, 7.4 / 10.4
_VISIBLE_CACHE = 0.03
_WORDS = (
    "weights",
    "caches",
    "busy_word",
    "token",
    "tokens",
    "per",
    "memory_bound",
    "compute_bound",
    "level_memory",
)


def _between(start: Load, end: Load, share: float) -> Load:
    if share in (0, 1):
        return end if share else start
    pairs = zip(astuple(start)[1:], astuple(end)[1:], strict=True)
    return Load("", *(a + (b - a) * share for a, b in pairs))


def _has_cache(load: Load) -> bool:
    return load.cache > _VISIBLE_CACHE * load.weights


def _rows_of(*boxes: Box) -> Array:
    return np.array([astuple(box) for box in boxes])


class PassesPanel(RunningPanel[Passes]):
    """The quickest pass is run five times. With caches, all of memory is drawn; without, only the weights."""

    def body_height(self, width: float, zoom: float) -> float:
        names = max(text_width(load.name, 28, "bold") for load in self.item.loads)
        words = max((text_width(word, 26) for word in self.item.words[:_SLOTS]), default=0)
        least = max(sized(660, 1500, zoom), names + 400, _SLOTS * (words + 26))
        return sized(440, 760, zoom) if width >= least else math.inf

    def can_show(self, parts: tuple[str, ...]) -> bool:
        return True

    def _path(self) -> list[Load]:
        """From the load on show, or the item's first, through those that the beat names."""
        loads = {load.name: load for load in self.item.loads}
        names = [(self.before or self.item.parts[:1])[-1], self.cue.shown[0], self.cue.shown[-1]]
        return [loads[name] for name, last in zip(names, [None, *names], strict=False) if name != last]

    def draw(self, box: Box, zoom: float) -> None:
        theme, size = self.theme, max(28, min(42, box.width / 30, box.height / 15))
        self.note, self._word = "at_best", {key: self.view.word(key) for key in _WORDS}
        band, spare = 1.7 * size, box.height - 5.4 * size
        machine = Box(box.left, box.top + band, box.width, min(0.45 * box.width, 0.6 * spare))
        self._store = machine.columns((1 - _MEMORY, _MEMORY))[1].inset(5)
        wide = box.width * (1 - _MEMORY) / _CHIP_AND_PIPE
        self._feed = Feed(Box(box.left, machine.top, wide, machine.height), theme)
        self._to_scale = any(map(_has_cache, self.item.loads))
        self._tray = Box(box.left, box.bottom - spare + machine.height, box.width, spare - machine.height)
        over, under, last = machine.top - band / 2, machine.bottom + band / 2, self._tray.top - band / 2
        middle = box.left + wide / 2
        names = self.view.word("arithmetic"), self._word["compute_bound"]
        self._names_bound = (
            text_width(names[0], size, "bold") + text_width(names[1], size, "bold") / 2 < wide / 2 - size
        )

        def label(color: str, x: float, y: float) -> Label:
            words = Label("", color, size, "bold")
            return words.at((x, y), "left" if x == box.left else "right" if x == box.right else "center")

        self._labels = {
            "bound": label(theme.text, middle, over),
            "working": label(theme.lanes, box.left, under),
            "carried": label(theme.link, middle, under),
            "memory": label(theme.off_chip, box.right, over),
            "cache": label(theme.control, box.right, over),
            "weights": label(theme.off_chip, box.right, under),
            "name": label(theme.text, box.left, last),
            "pace": label(theme.secondary, box.right, last),
        }
        self._weights = [rects([], theme.tint(theme.off_chip, shade)) for shade in (0.45, 0.65, 0.9)]
        self._caches = rects([], theme.tint(theme.control, 0.8))
        self._read, self._front = layer([rects([], faint(theme.link, 0.4)), rects([], theme.text)], 1)
        self._empty, self._written = rects([], theme.edge), rects([], theme.tint(theme.lanes, 0.3))
        self._newest = rects([], theme.lanes)
        self._one = Box.around(self._tray.center, box.width, min(self._tray.height, 150)).columns(_SLOTS, 10)
        fitting = min((self._one[0].width - 16) / text_width(w, 1) for w in (*self.item.words[:_SLOTS], "MM"))
        big = min(fitting, 0.5 * self._one[0].height)
        self._spoken = [Label("", theme.text, big).at(cell.center) for cell in self._one]
        self.pieces[BODY_PART] = [
            [
                self._feed.pipe,
                self._feed.chip,
                label(theme.lanes, box.left, over).set_text(self.view.word("arithmetic")),
            ],
            rect(self._store.inset(-5), theme.panel, theme.off_chip, width=3) if self._to_scale else (),
            [
                self._weights,
                self._caches,
                self._read,
                self._front,
                self._empty,
                self._written,
                self._newest,
                self._spoken,
            ],
            list(self._labels.values()),
        ]
        first = self._path()[0]
        self._held: Load | None = None
        self._show(first, first, self._count(first) * bool(self.before))

    def _count(self, load: Load) -> int:
        return max(1, round(_SLOTS * min(each.time for each in self.item.loads) / load.time))

    def _level(self, low: float, high: float) -> Box:
        """The part of memory between these counts of bytes."""
        store = self._store
        scale = store.height / max(
            max(each.weights + each.cache, each.capacity * self._to_scale) for each in self.item.loads
        )
        return Box(store.left, store.bottom - high * scale, store.width, (high - low) * scale)

    def _hold(self, load: Load) -> None:
        word, working, carried = self._word, load.compute_time / load.time, load.memory_time / load.time
        self._feed.show(carried, working)
        slab, above = self._level(0, load.weights), self._level(load.weights, load.weights + load.cache)
        down = max(1, round(slab.height / 22))
        cells = subdivide(slab, down, round(slab.width / 22), 2 * (slab.height > 8))
        shades = np.random.default_rng(1).integers(3, size=len(cells))
        for number, shape in enumerate(self._weights):
            shape.set_curves(bars_curves(cells[shades == number]))
        cached = _has_cache(load)
        count = min(_MOST_CACHES, round(load.requests))
        columns = _rows_of(*above.columns(count, min(4, above.width / count / 4)))
        self._caches.set_curves(bars_curves(columns * cached))
        tokens, time = round(load.tokens), printed(Figure.of(load.time, "s"))
        texts = {
            "bound": word["memory_bound" if carried >= working else "compute_bound"] * self._names_bound,
            "working": f"{printed(working, '%', 2)} {word['busy_word']}",
            "carried": f"{printed(carried, '%', 2)} {word['busy_word']}",
            "memory": word["level_memory"] * (not cached),
            "cache": f"{word['caches']} {printed(Figure.of(load.cache, 'B'))}" * cached,
            "weights": f"{word['weights']} {printed(Figure.of(load.weights, 'B'))}",
            "name": load.name,
            "pace": f"{tokens:,} {word['token' if tokens == 1 else 'tokens']} {word['per']} {time}",
        }
        for key, text in texts.items():
            self._labels[key].set_text(text)

    def _cells(self, most: Load) -> Array:
        """For each token of a pass, its places in the passes to come. A prompt has only one pass."""
        count, tray = min(_MOST_DRAWN, round(most.tokens)), self._tray
        if count == 1:
            return _rows_of(*self._one)[None]
        slots = _SLOTS if most.tokens == most.requests else 1
        across = min(count, 2 ** round(math.log2(max(1, count * tray.width / tray.height / slots)) / 2))
        down = math.ceil(count / across)
        gap = min(tray.height / down, tray.width / across / slots)
        strips = subdivide(tray, down, across, gap * (0.4 if slots > 1 else 0.18))[:count]
        return subdivide(strips, 1, slots, gap * 0.08).reshape(count, slots, 4)

    def _show(self, load: Load, most: Load, passes: float) -> None:
        if load != self._held:
            self._hold(load)
            self._held = load
        cells, done = self._cells(most)[: round(load.tokens)], math.floor(passes)
        self._empty.set_curves(bars_curves(cells[:, done:]))
        self._written.set_curves(bars_curves(cells[:, :done]))
        self._newest.set_curves(bars_curves(cells[:, max(0, done - 1) : done] * (most.tokens > 1)))
        for number, (label, word) in enumerate(zip(self._spoken, self.item.words, strict=False)):
            label.set_text(word if number < done and most.tokens == 1 else "")
        read, sweeping = self._level(0, (load.weights + load.cache) * (passes - done)), passes > done
        self._read.set_curves(bars_curves(_rows_of(read) * sweeping))
        self._front.set_curves(bars_curves(_rows_of(Box(read.left, read.top - 2, read.width, 4)) * sweeping))

    def run(self) -> Motion:
        path = self._path()
        marks = [0, OPENED, GROWN][-len(path) :] if len(path) > 1 else [0.04]
        legs, last = list(zip(pairwise(path), pairwise(marks), strict=True)), path[-1]

        def show(progress: float) -> None:
            for (start, end), (begins, ends) in legs:
                if progress < ends:
                    share = ease(max(0, (progress - begins) / (ends - begins)))
                    return self._show(_between(start, end, share), max(start, end, key=lambda e: e.tokens), 0)
            share = min(1, max(0, (progress - marks[-1]) / (0.97 - marks[-1])))
            return self._show(last, last, self._count(last) * share)

        return Together(self._feed.flow(), Process(show))
