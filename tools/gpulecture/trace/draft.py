"""A first storyboard for a traced launch. Its figures are the scene's, so they stay true."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from gpulecture.problems import Place
from gpulecture.storyboard.paths import shown
from gpulecture.storyboard.yaml.reader import Reader
from gpumodel.traces.events import Event, Program
from gpumodel.traces.launch import is_float
from gpumodel.traces.record import Trace
from gpuscenes.kinds.general.kernel.moments import telling_program

_MOST_LINES = 16
_IN_FULL = {"ptr": "pointer", "ptrs": "pointers", "idx": "index", "fwd": "forward", "bwd": "backward"}
_REDUCES = re.compile(r"\btl\.(sum|max|min|argmax|argmin|reduce)\(")
_Beat = dict[str, Any]


def _said(name: str) -> str:
    return " ".join(_IN_FULL.get(word, word) for word in name.split("_") if word).replace("${", "$${")


def _array(name: str) -> str:
    """`x_ptr` is the pointer, and the array is x."""
    return re.sub(r"(?<=[^_])_(ptr|pointer)$", "", name)


def _kernel(trace: Trace) -> str:
    name = trace.plan.kernel
    return _said("_".join(word for word in name.split("_") if word != "kernel")) or _said(name)


def _listed(names: Sequence[str]) -> str:
    *first, last = map(_said, dict.fromkeys(names))
    return f"{', '.join(first)} and {last}" if first else last


def _traffic(event: Event) -> str:
    verbs = {"load": "loads from", "store": "stores to", "atomic": "makes an atomic update to"}
    clauses = [
        f"{verb} {_listed(arrays)}"
        for kind, verb in verbs.items()
        if (arrays := [_array(each.array) for each in event.accesses if each.kind == kind])
    ]
    words = f"it {', and '.join(clauses)}"
    if event.dots:
        words += ", and multiplies the tiles as matrices"
    elif event.cost.flops:
        words += ", with some arithmetic on the way"
    if any(each.outside for each in event.accesses):
        return f"{words}. Nothing stops it at the edge of the array, so it goes out of bounds."
    if any(each.active < each.mask.size for each in event.accesses):
        return f"{words}. The struck places are masked, so they never touch memory."
    return f"{words}."


def _about(trace: Trace, event: Event) -> str:
    """A clause about what the line did."""
    line, names = trace.listing.lines[event.line], [name for name, _ in event.assigned if name != "_"]
    if line.kind == "loop":
        return "it enters a loop. Let's take the first turn slowly."
    if event.accesses:
        return _traffic(event)
    if event.taken is not None:
        runs = (each for program in trace.shown.programs for each in program.events)
        varies = any(each.line == event.line and each.taken != event.taken for each in runs)
        return f"it tests a condition, which is {str(event.taken).lower()}{' this time' * varies}."
    if line.kind == "return" or not names:
        return "it works out what to hand back." if names else "it returns, with nothing more to do."
    tile, name = dict(event.assigned)[names[0]], _listed(names)
    if event.dots:
        return f"it multiplies two tiles as matrices, on the way to {name}."
    if tile.array:
        array = _said(_array(tile.array))
        if names == [tile.array]:
            return f"it moves its pointer along {array}. Nothing is fetched by that."
        return f"it sets {name} to point into {array}. Nothing is fetched by that."
    if _REDUCES.search(line.text):
        return f"it reduces a tile, on the way to {name}."
    if re.match(r"\w+ = tl\.where\(", line.text) and tile.shape:
        return f"it chooses between two values at each place, to get {name}."
    if tile.dtype == "bool" and tile.shape:
        return f"it works out {name}, which is true or false for each place."
    if not tile.shape or len(names) > 1:
        return f"it works out {name}."
    if is_float(tile.dtype):
        return (
            f"it computes the tile called {name}." if event.cost.flops else f"it sets the tile called {name}."
        )
    return f"it builds {name}, a whole tile of integers at once."


def _walk(trace: Trace, program: Program) -> Iterator[_Beat]:
    """Each line's first run, or of a long kernel, those that do most. A loop is sped up after its body."""
    lines, firsts = trace.listing.lines, {event.line: event for event in reversed(program.events)}
    events = [event for event in program.events if firsts[event.line] is event]
    events = [
        each
        for each in events
        if each.assigned
        or each.accesses
        or each.taken is not None
        or lines[each.line].kind in ("loop", "return")
    ]

    def weight(event: Event) -> tuple[bool, bool, int]:
        return (
            bool(event.accesses or event.dots or lines[event.line].kind == "loop"),
            event.cost.flops > 0,
            -event.depth,
        )

    kept = {event.line for event in sorted(events, key=weight, reverse=True)[:_MOST_LINES]}
    openers, loop, function = ("Next,", "Then", "Now", "After that,"), None, 0
    for number, event in enumerate([*(each for each in events if each.line in kept), None]):
        head = event is not None and lines[event.line].kind == "loop" and len(event.turns) == 1
        if loop is not None and (event is None or head or not event.turns):
            if sum(each.line == loop and each.taken is None for each in program.events) > 1:
                say = "The loop goes round again, and keeps going until its last turn is done."
                yield {"say": say, "show": "loop", "with": {"line": lines[loop].name, "turn": 2}}
            loop = None
        if event is not None:
            loop = event.line if head else loop
            opener = openers[number % len(openers)] if number else "First,"
            if function != (function := lines[event.line].function):
                helper = _said(trace.listing.functions[function].name)
                opener = f"Inside the helper called {helper}," if function else "Back in the kernel,"
            say = f"{opener} {_about(trace, event)}"
            yield {"say": say, "show": "line", "with": {"line": lines[event.line].name}}


def _beats(trace: Trace) -> Iterator[_Beat]:
    accesses = [access for program in trace.shown.programs for access in program.accesses]
    about = "about " * bool(trace.counts.doubts)
    uses = [
        f"{verb} {_listed(arrays)}"
        for verb, reads in (("reads", True), ("writes", False))
        if (arrays := [_array(each.array) for each in accesses if (each.kind == "load") == reads])
    ]
    yield {
        "say": f"This is a Triton kernel called {_kernel(trace)}. Let's watch it run.",
        "show": "code",
    }
    if uses:
        small = " We'll draw them small, so that every place can be seen." * (
            trace.plan.shown != trace.plan.real
        )
        yield {"say": f"Its arrays are in main memory. It {', and '.join(uses)}.{small}", "show": "arrays"}
    yield {
        "say": "At this size, the launch starts ${plural(scene.shown_programs, 'program')}. "
        "The code is the same for each, and only the ID differs.",
        "show": "grid",
    }
    yield {
        "say": "Let's follow program ${scene.followed}. The lit places are all that it touches.",
        "show": "program",
    }
    yield from _walk(trace, telling_program(trace))
    yield {
        "say": "That was one program. On a GPU they run side by side, in no promised order.",
        "show": "all_programs",
    }
    yield {
        "say": "At this size, their loops differ in length. "
        "Against the longest, they skip ${plural(scene.turns_skipped, 'turn')}.",
        "show": "turns",
        "when": "scene.turns_skipped > 0",
    }
    yield {
        "say": "Some tiles are wanted more than once. "
        "The first few programs make ${scene.tiles_asked} loads, "
        "of ${plural(scene.tiles_distinct, 'different tile')}, and a cache can serve the repeats.",
        "show": "sharing",
        "when": "scene.tiles_distinct < scene.tiles_asked",
    }
    yield {
        "say": "Now for the real size, where the chip works through ${plural(scene.programs, 'program')}.",
        "show": "launch",
    }
    yield {
        "say": f"Between them they ask for {about}${{scene.requested_bytes}}. "
        "Main memory moves whole sectors, "
        f"and counting each of those once, it has to move {about}${{scene.memory_bytes}}.",
        "show": "traffic",
    }
    yield {
        "say": f"Their arithmetic comes to {about}${{scene.flops}}.",
        "show": "arithmetic",
        "when": "scene.flops > 0",
    }
    limit = "${'memory' if scene.work.memory_bound else 'arithmetic'}"
    timing = (
        "On the ${gpu.short_name}, " + limit + " sets the limit, so at best it takes ${scene.time_floor}."
    )
    yield {"say": timing, "show": "race", "when": "not scene.is_timed"}
    yield {"say": f"{timing} A real one took ${{scene.time}}.", "show": "race", "when": "scene.is_timed"}
    yield {
        "say": "It does ${scene.work.intensity | number, 2 digits} operations for each byte, which puts it "
        "under the roofline's ${'slope' if scene.work.memory_bound else 'flat roof'}.",
        "show": "roofline",
        "when": "scene.has_roofline",
    }
    yield {
        "say": "Finally, an SM has room for ${plural(scene.programs_per_sm, 'program')} of this kernel, "
        "because then it runs out of ${scene.limit_name}.",
        "show": "sm",
        "when": "scene.is_compiled",
    }


def _scalar(value: object) -> str:
    """Plain where YAML allows it."""
    text = str(value)
    plain = text[0].isalnum() and not any(mark in text for mark in (": ", " #")) and text[-1] != ":"
    return text if plain else json.dumps(text, ensure_ascii=False)


def draft(trace: Trace, launch: Path) -> str:
    title = _scalar(f"The {_kernel(trace)} kernel"[:60])
    rows = [
        "format: 1",
        f"title: {title}",
        "chapters:",
        "  - id: kernel",
        f"    title: {title}",
        "    scene: kernel",
    ]
    rows += ["    with:", "      launch: " + _scalar(launch.name.replace("${", "$${")), "    beats:"]
    for beat in _beats(trace):
        for number, (key, value) in enumerate(beat.items()):
            text = (
                "{" + ", ".join(f"{k}: {_scalar(v)}" for k, v in value.items()) + "}"
                if key == "with"
                else _scalar(value)
            )
            rows.append(f"      {' ' if number else '-'} {key}: {text}")
    return "\n".join(rows) + "\n"


def save_draft(reader: Reader, trace: Trace, launch: Path) -> str | None:
    """Where it was written. A file that is there already may hold a creator's words, and is left alone."""
    path = launch.with_name(f"{launch.stem}-draft.yaml")
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(draft(trace, launch))
    except FileExistsError:
        reader.warn(Place(shown(path)), "This draft exists, so it is kept. Delete it to get a new one.")
        return None
    except OSError as error:
        reader.error(Place(shown(path)), f"Cannot write the draft: {error.strerror}.")
        return None
    return shown(path)
