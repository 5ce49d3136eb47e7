"""Reads the items that run: text being written, weights being multiplied, and a model's passes."""

from gpulecture.storyboard.boards.entries import Entries, Fields, slot_of
from gpulecture.storyboard.yaml.nodes import Table, Value
from gpumodel.errors import ModelError
from gpumodel.expressions import evaluate
from gpumodel.kernels.llm import Pass
from gpumodel.printing import printed
from gpumodel.units import NUMBER, TIME
from gpuscenes.kinds.general.board.items import MEMORY, PAGE, Load, Multiply, Passes, Writer, Writing

MAX_WRITERS, MAX_PAGES, MAX_CASES = 3, 1000, 8
MAX_WORDS, MAX_SHARERS, MAX_LETTERS = 30, 5, 12


def _words(entries: Entries, value: Value | None, most: int, least: int = 1) -> tuple[str, ...]:
    if value is None:
        return ()
    words = entries.words(value, "words", most * (MAX_LETTERS + 1)).split()
    entries.count(words, value.place, "words", most, least)
    return tuple(entries.short(word, value.place, MAX_LETTERS) for word in words)


def _named(entries: Entries, fields: Fields, key: str, most: int) -> dict[str, Value]:
    table = entries.reader.table(fields[key], f"`{key}`")
    named = {entries.name(name, value.place): value for name, value in table.items()}
    entries.count(named, fields[key].place, "names", most)
    return named


def read_writing(entries: Entries, fields: Fields) -> Writing:
    over = entries.figure(fields["over"], "over") if "over" in fields else None
    if over is not None and (over.dimension != TIME or over.value <= 0):
        raise entries.refuse(fields["over"].place, "`over` is the time on the clock, as in `100 ms`.")
    writers = []
    for name, value in _named(entries, fields, "writing", MAX_WRITERS).items():
        own = {"value": value}
        if isinstance(value, Table):
            own = entries.reader.table(value, "a row", ("value", "color", "together"), ["value"])
        tokens = entries.figure(own.get("value"), name)
        if tokens.dimension != NUMBER or not 0 < tokens.value <= MAX_PAGES * PAGE:
            message = f"`{name}` is a count of tokens, above 0 and up to {MAX_PAGES * PAGE:,}."
            raise entries.refuse(value.place, message)
        rate = "" if over is None else printed(tokens / over, "tokens/s")
        color = entries.color(own, entries.color(fields, "lanes"))
        writers.append(Writer(name, round(tokens.value, 6), rate, color, entries.flag(own, "together")))
    return Writing(
        tuple(writers), _words(entries, fields.get("words"), MAX_WORDS), over.to("s") if over else 0
    )


def read_multiply(entries: Entries, fields: Fields) -> Multiply:
    groups = _named(entries, fields, "multiply", MAX_CASES)
    if MEMORY in groups:
        raise entries.refuse(
            groups[MEMORY].place, f"`{MEMORY}` is a part of the picture. Choose another name."
        )
    return Multiply(tuple((name, _words(entries, value, MAX_SHARERS)) for name, value in groups.items()))


def read_passes(entries: Entries, fields: Fields) -> Passes:
    loads = []
    for name, value in _named(entries, fields, "passes", MAX_CASES).items():
        slot = slot_of(entries.scalar(value, name))
        try:
            work = slot and evaluate(slot.expression, entries.model.scope)
        except ModelError as error:
            raise entries.refuse(value.place, f"`{name}`: {error}") from None
        if not isinstance(work, Pass):
            raise entries.refuse(
                value.place, f"`{name}` must be the `.decode` or `.prefill` of an `llm(...)`."
            )
        memory = entries.model.gpu.memory
        cards = work.bytes / work.memory_time / memory.bandwidth
        figures = (
            work.tokens,
            work.requests,
            work.bytes - work.cache,
            work.cache,
            work.memory_time,
            work.compute_time,
            cards * memory.capacity,
        )
        loads.append(Load(name, *(figure.value for figure in figures)))
    return Passes(tuple(loads), _words(entries, fields.get("words"), MAX_WORDS))
