"""Prints what chapters say as each base figure goes from a tenth to ten times, on every card.

    tools/run python tools/sweep_wording.py storyboard/chapters/13-nvlink.yaml

It takes chapter files or whole storyboards, and draws nothing. docs/storyboard.md says how to read it.
"""

import argparse
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from unittest.mock import patch

from gpulecture.check.sentence_rules import absurd_sentences
from gpulecture.problems import InputError, Place
from gpulecture.storyboard.assets.themes import read_theme
from gpulecture.storyboard.boards import charts
from gpulecture.storyboard.chapters import resolve_chapter
from gpulecture.storyboard.credits import read_credits
from gpulecture.storyboard.hardware.files import cards_in
from gpulecture.storyboard.hardware.settings import DEFAULT_GPU, read_model
from gpulecture.storyboard.outline import WrittenChapter, written_chapters
from gpulecture.storyboard.paths import packaged_storyboard
from gpulecture.storyboard.script import Beat
from gpulecture.storyboard.wording import Wording
from gpulecture.storyboard.yaml.reader import Reader
from gpumodel.figure import Figure
from gpumodel.hardware.amending import Amendment, Statement
from gpumodel.hardware.what_if import SETTABLE, what_if
from gpumodel.model import Model
from gpumodel.node import Entry
from gpumodel.printing import printed
from gpumodel.units import NUMBER

FACTORS = (2, 0.5, 10, 0.1)
# Refusing a what-if as mild as this is worth a second look.
FAIR_FACTORS = (1, 2, 0.5)
# A part cannot outgrow its whole, so the whole grows with it.
_WHOLES = {
    "gpu.sms": "gpu.die.sms",
    "gpu.memory.stacks": "gpu.memory.sites",
    "gpu.sm.shared_memory": "gpu.sm.l1_and_shared",
}
_MEASURED = "gpu.has_measurements"
# Each point of a board's curve works the model out afresh, and no word depends on how smooth the curve is.
_CURVE_POINTS = 5


@dataclass(frozen=True)
class Case:
    card: str
    name: str = ""
    factor: float = 1

    def __str__(self) -> str:
        setting = f"{self.name}×{self.factor:g}" if self.name else ""
        return setting if setting and self.card == DEFAULT_GPU else f"{self.card} {setting}".strip()


@dataclass
class Swept:
    """Each outcome is kept with the first, and so the mildest, case that gave it."""

    place: Place
    cases: int = 0
    said: dict[int, dict[str, tuple[Beat, Case]]] = field(default_factory=lambda: defaultdict(dict))
    refused: dict[str, list[Case]] = field(default_factory=lambda: defaultdict(list))
    faults: dict[Place, str] = field(default_factory=dict)


class _NotedEntries(dict[str, Entry]):
    read: set[str]

    def __getitem__(self, name: str) -> Entry:
        self.read.add(name)
        return super().__getitem__(name)

    def __contains__(self, name: object) -> bool:
        self.read.add(str(name))
        return super().__contains__(name)


def _scaled(real: Model, name: str, factor: float) -> Statement:
    figure = real.entries[name]
    assert isinstance(figure, Figure)
    is_count = figure.dimension == NUMBER and figure.whole
    scaled = str(max(1, round(figure.value * factor))) if is_count else printed(figure * factor, digits=9)
    return Statement(name, scaled)


@cache
def _varied(real: Model, name: str, factor: float) -> Model | None:
    """None where no such hardware can exist."""
    if name not in SETTABLE or not isinstance(real.entries.get(name), Figure):
        return None
    names = [name, _WHOLES[name]] if factor > 1 and name in _WHOLES else [name]
    amendment = Amendment(real.entries, [_scaled(real, each, factor) for each in names])
    return None if amendment.refusals else what_if(real, amendment.entries).defining(real.definitions)


@cache
def _fingerprints(model: Model) -> dict[str, object]:
    def fingerprint(entry: Entry) -> object:
        if isinstance(entry, Figure):
            return entry.value, entry.illustrative, entry.stand_in
        return entry if isinstance(entry, str) else id(entry)

    entries = {name: fingerprint(entry) for name, entry in model.entries.items()}
    return entries | {_MEASURED: model.gpu.has_measurements}


class _Lecture:
    def __init__(self, path: Path) -> None:
        reader, project = Reader(), path.parent
        fields = reader.table(reader.file(path), "a storyboard")
        names = dict.fromkeys([DEFAULT_GPU, *cards_in(packaged_storyboard()), *cards_in(project)])
        cards = {name: read_model(reader, fields, project, name, ()) for name in names}
        reader.raise_errors()
        self.cards = {name: model for name, model in cards.items() if model}
        self.theme = read_theme(reader, fields.get("theme"), project)
        self.named = read_credits(fields, Wording(reader, self.cards[DEFAULT_GPU].scope))
        self.chapters = written_chapters(reader, fields.get("chapters"), project)

    def swept(self, written: WrittenChapter, factors: Sequence[float]) -> Swept:
        """A case is played only if it differs from every earlier one in something that the chapter read."""
        swept = Swept(written.place)
        played: dict[tuple[str, ...], set[tuple[object, ...]]] = defaultdict(set)

        def play(case: Case, model: Model) -> None:
            prints = _fingerprints(model)
            if not any(tuple(map(prints.get, names)) in seen for names, seen in played.items()):
                names = tuple(sorted(self._play(written, case, model, swept)))
                played[names].add(tuple(map(prints.get, names)))

        for card, real in self.cards.items():
            play(Case(card), real)
        read = sorted({name for names in played for name in names})
        for card, real in self.cards.items():
            for factor in factors:
                for name in read:
                    if model := _varied(real, name, factor):
                        play(Case(card, name, factor), model)
        return swept

    def _play(self, written: WrittenChapter, case: Case, model: Model, swept: Swept) -> set[str]:
        """The names that were read."""
        entries = _NotedEntries(model.entries)
        entries.read = {_MEASURED}
        # Without a baseline nothing is worked out twice, but measurements must still know what has changed.
        watched = replace(model, entries=entries, baseline=None)
        vars(watched)["changed"] = model.changed
        reader = Reader()
        wording = Wording(reader, watched.scope)
        swept.cases += 1
        if wording.applies(written.fields.get("when")) is False:
            return entries.read
        try:
            with patch.object(charts, "CURVE_POINTS", _CURVE_POINTS):
                chapter, claims = resolve_chapter(
                    replace(written, reader=reader), 1, watched, self.theme, wording, self.named
                )
        except Exception as error:  # Any crash is a finding.
            swept.faults.setdefault(written.place, f"{written.place}: crash: {error!r}  [{case}]")
            return entries.read
        refusals = [each for each in (*reader.problems, *claims) if each.severity == "error"]
        for refusal in refusals:
            cause = re.sub(r"(?s)( is false)\..*", r"\1", refusal.message)
            swept.refused[f"{refusal.place.line}: {cause}"].append(case)
        if chapter and not refusals:
            for beat in chapter.beats:
                swept.said[beat.place.line or 0].setdefault(beat.text, (beat, case))
            for problem in absurd_sentences(chapter):
                swept.faults.setdefault(problem.place, f"{problem.place}: {problem.message}  [{case}]")
        return entries.read


@cache
def _lecture(path: Path) -> _Lecture:
    return _Lecture(path)


def sweep(path: Path, factors: Sequence[float] = FACTORS) -> Iterator[Swept]:
    """Every chapter of a storyboard, or one chapter file as the storyboard above it plays it."""
    reader = Reader()
    if "beats" not in reader.table(reader.file(path), "a storyboard or a chapter"):
        reader.raise_errors()
        yield from (_lecture(path).swept(each, factors) for each in _lecture(path).chapters)
        return
    listed = f"{path.parent.name}/{path.name}"
    for storyboard in sorted(path.absolute().parents[1].glob("*.yaml")):
        if listed in storyboard.read_text(encoding="utf-8"):
            lecture = _lecture(storyboard)
            written = next(each for each in lecture.chapters if each.place.file.endswith(listed))
            written.reader.raise_errors()
            yield lecture.swept(written, factors)
            return
    raise SystemExit(f"No storyboard lists {listed}. Add it to one's `chapters`.")


def _extremes(said: Mapping[str, tuple[Beat, Case]]) -> set[str]:
    """Of texts that differ only in their figures, those with each figure at its least and its most."""
    alike: dict[tuple[object, ...], list[Beat]] = defaultdict(list)
    for beat, _ in said.values():
        edges = [0, *(edge for quote in beat.quotes for edge in (quote.start, quote.end)), len(beat.text)]
        alike[tuple(beat.text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))].append(beat)
    kept = set()
    for beats in alike.values():
        kept.add(beats[0].text)
        for figures in zip(*([quote.figure.value for quote in beat.quotes] for beat in beats), strict=True):
            kept |= {beats[figures.index(end(figures))].text for end in (min, max)}
    return kept


def report(swept: Swept, *, everything: bool = False) -> Iterator[str]:
    yield f"== {swept.place.file} ({swept.cases} cases)"
    for line, said in sorted(swept.said.items()):
        kept, seen = set(said) if everything else _extremes(said), set[str]()
        for text, (_, case) in said.items():
            new = [each for each in re.split(r"(?<=[.?!]) ", text) if each not in seen]
            if new and text in kept:
                cause = "" if case == Case(DEFAULT_GPU) else f"  [{case}]"
                yield f"{'' if seen else line:>4} {'~ ' if seen else ''}{' '.join(new)}{cause}"
                seen.update(new)
    for cause, cases in swept.refused.items():
        fair = [case for case in cases if case.factor in FAIR_FACTORS]
        settings = {(case.name or case.card, case.factor): case for case in reversed(fair or cases)}
        yield f"{'REFUSED' if fair else 'refused'} {cause}  [{_some(list(reversed(settings.values())))}]"
    yield from (f"FAULT {fault}" for fault in swept.faults.values())


def _some(cases: Sequence[Case], most: int = 6) -> str:
    return ", ".join(map(str, cases[:most])) + (f" and {len(cases) - most} more" if len(cases) > most else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--all", action="store_true", help="print every sentence, and not only the extremes")
    arguments = parser.parse_args()
    try:
        for path in arguments.files:
            for swept in sweep(path):
                print("\n".join(report(swept, everything=arguments.all)), flush=True)
    except InputError as error:
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    main()
