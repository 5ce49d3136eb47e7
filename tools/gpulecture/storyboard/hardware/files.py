"""Finds a card's files, and builds the model from them and the settings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from gpulecture.problems import InputError, Place, Problem
from gpulecture.storyboard.assets.project_files import yaml_file
from gpulecture.storyboard.hardware.measurements import read_measurements
from gpulecture.storyboard.hardware.statements import HardwareFile, Provenance, read_sources
from gpulecture.storyboard.paths import YAML_SUFFIXES, packaged_storyboard, shown, yaml_files
from gpulecture.storyboard.yaml.decoding import read_text
from gpulecture.storyboard.yaml.nodes import Scalar
from gpulecture.storyboard.yaml.reader import Reader, in_reading_order, known_name
from gpumodel.errors import ModelError, suggestion
from gpumodel.figure import Figure
from gpumodel.hardware.amending import Amendment, Remark, Statement
from gpumodel.hardware.values import MOST_CHARACTERS
from gpumodel.hardware.what_if import check_settable, inherited, marked_inherited, what_if, without_falsified
from gpumodel.model import Model
from gpumodel.node import Entry
from gpumodel.printing import printed

MOST_EXTENDS = 10
_PLAUSIBLE_CLOCKS = ("500 MHz", "3 GHz")
_CLOCKED = {
    "gpu.clock": "`gpu.sm.fp32_lanes`",
    "gpu.tensor_clock": "`gpu.tensor_core`, and that the peak is the dense one",
}


@dataclass(frozen=True)
class Setting:
    """One `set:` line or `--set` flag."""

    name: str
    value: str
    place: Place


def cards_in(folder: Path) -> dict[str, Path]:
    """The hardware files of a storyboard folder, by the names that `--gpu` takes."""
    return {path.stem: path for path in yaml_files(folder, "hardware")}


def _problems(
    remarks: Sequence[Remark], places: Mapping[Statement, Place], otherwise: Place
) -> list[Problem]:
    return [Problem(places[each.about] if each.about else otherwise, each.message) for each in remarks]


def _absurd_clocks(amendment: Amendment) -> Iterator[Remark]:
    """A data sheet's peak is met by moving a clock, which hides a wrong count of lanes."""
    slowest, fastest = map(Figure.parse, _PLAUSIBLE_CLOCKS)
    for name, counts in _CLOCKED.items():
        clock = amendment.entries.get(name)
        if isinstance(clock, Figure) and clock.solved_from and not slowest <= clock <= fastest:
            causes = (each.about for each in amendment.notices if each.about)
            if cause := next((each for each in causes if each.name == clock.solved_from), None):
                message = f"`{cause.name}` = {cause.text} implies a `{name}` of {printed(clock)}."
                yield Remark(cause, f"{message} Check `gpu.sms` and {counts}.")


class _Cards:
    """The cards of a project and of the package. Each method raises `InputError` once it cannot go on."""

    def __init__(self, reader: Reader, project: Path | None) -> None:
        self._reader = reader
        self._packaged = packaged_storyboard()
        self._project = None if project and project.resolve() == self._packaged.resolve() else project
        self._folders = [folder for folder in (self._project, self._packaged) if folder]
        self._sources: dict[str, Provenance] = {}
        for path in reversed(self._existing("hardware/common/sources")):
            self._sources |= read_sources(reader, path, self._confinement(path))

    def _existing(self, name: str) -> list[Path]:
        return [path for folder in self._folders if (path := yaml_file(self._reader, folder, name))]

    def _confinement(self, path: Path) -> Path | None:
        return self._project if self._project and path.is_relative_to(self._project) else None

    def find(self, name: str, place: Place, but_not: Path | None = None) -> Path:
        """A card's file. `but_not` lets a project's file extend the packaged one of the same name."""
        cards = [key for folder in self._folders for key, path in cards_in(folder).items() if path != but_not]
        if key := known_name(name, cards):
            return next(path for path in self._existing(f"hardware/{key}") if path != but_not)
        if but_not and known_name(name, [but_not.stem]):
            self._reader.error(place, "A card cannot extend itself. Name another, such as `h100-sxm`.")
        elif name.lower().endswith(YAML_SUFFIXES) and but_not is None:
            if place.line is None or self._project is None:
                return Path(name).expanduser().absolute()
            self._reader.error(
                place, f"Put the card's file in hardware/, and write `{Path(name).stem}` here."
            )
        else:
            self._reader.error(place, f"Unknown GPU `{name}`. {suggestion(name, cards)}")
        raise self._failure()

    def _failure(self) -> InputError:
        return InputError(*in_reading_order(self._reader.problems))

    def _amended(
        self, entries: Mapping[str, Entry], places: Mapping[Statement, Place], path: Path, *, partial: bool
    ) -> dict[str, Entry]:
        amendment = Amendment(entries, list(places), partial=partial or self._reader.has_errors)
        self._reader.problems += _problems(amendment.refusals, places, Place(shown(path)))
        self._reader.raise_errors()
        for notice in _problems(list(_absurd_clocks(amendment)), places, Place(shown(path))):
            self._reader.warn(notice.place, notice.message)
        return amendment.entries

    def _base(self) -> dict[str, Entry]:
        entries: dict[str, Entry] = {}
        for path in reversed(self._existing("hardware/common/base")):
            file = HardwareFile(self._reader, path, self._sources, self._confinement(path))
            entries = self._amended(entries, file.places, path, partial=True)
        return entries

    def _extended(self, extends: Scalar, heirs: tuple[Path, ...]) -> dict[str, Entry]:
        parent = self.find(extends.text, extends.place, but_not=heirs[-1])
        if parent in heirs or len(heirs) > MOST_EXTENDS:
            chain = " → ".join(each.stem for each in (*heirs, parent))
            message = f"`extends` must end at a complete card, within {MOST_EXTENDS} steps: {chain}."
            self._reader.error(extends.place, message)
            raise self._failure()
        entries = inherited(self.described(parent, heirs))
        # A packaged card, or a project's copy of one, states all that differs from the card that it extends.
        return entries if heirs[-1].stem in cards_in(self._packaged) else marked_inherited(entries)

    def described(self, path: Path, heirs: tuple[Path, ...] = ()) -> dict[str, Entry]:
        """A card's figures, over those of the card that it extends."""
        # Its own mistakes wait, or they would stop the reading of the card that its values are held to.
        own = Reader()
        file = HardwareFile(own, path, self._sources, self._confinement(path))
        try:
            entries = self._base() if file.extends is None else self._extended(file.extends, (*heirs, path))
        except InputError as error:
            raise InputError(*in_reading_order([*own.problems, *error.problems])) from None
        self._reader.problems += own.problems
        # A card never goes by the name of the one that it extends.
        stated = {statement.name: (statement.text, place) for statement, place in file.places.items()}
        name, place = stated.get("gpu.name", (path.stem[:MOST_CHARACTERS], Place(shown(path))))
        names = {Statement(key, name): place for key in ("gpu.name", "gpu.short_name")}
        places = {each: place for each, place in names.items() if each.name not in stated} | file.places
        return self._amended(entries, places, path, partial=False)

    def measured(self, card: Path, described: Model) -> dict[str, Entry]:
        """The measurements beside a card's own file. A project may also measure a packaged card."""
        name = f"measurements/{card.stem}"
        shipped, home = yaml_file(self._reader, self._packaged, name), card.parent.parent
        found = self._existing(name) if home == self._packaged else [yaml_file(self._reader, home, name)]
        if (path := next(iter(found), None)) is None:
            return {}
        entries = read_measurements(self._reader, path, self._confinement(path), described.gpu)
        self._reader.raise_errors()
        if (self._project or home != self._packaged) and shipped and _same_words(path, shipped):
            # The shipped measurements hold only while a project's copies of the card's files are unedited.
            original = Model(_Cards(self._reader, None).described(cards_in(self._packaged)[shipped.stem]))
            kept = without_falsified(entries, Model(described.entries, original).changed)
            if entries and kept != entries:
                message = "These measurements are left out: the hardware files no longer describe their card."
                self._reader.warn(Place(shown(path)), f"{message} For a what-if, use `set:`.")
                return {}
        return entries


def _same_words(one: Path, other: Path) -> bool:
    """A copy stays one when Git or an editor changes its encoding or its line ends."""
    return read_text(one, shown(one), []).split() == read_text(other, shown(other), []).split()


def _statements(reader: Reader, settings: Sequence[Setting]) -> dict[Statement, Place]:
    places: dict[Statement, Place] = {}
    for setting in settings:
        try:
            check_settable(setting.name)
        except ModelError as error:
            reader.error(setting.place, str(error))
        else:
            places = {each: place for each, place in places.items() if each.name != setting.name}
            places[Statement(setting.name, setting.value)] = setting.place
    return places


def _with_settings(reader: Reader, real: Model, settings: Sequence[Setting]) -> Model:
    places = _statements(reader, settings)
    amendment = Amendment(real.entries, list(places))
    reader.problems += _problems(amendment.refusals, places, settings[0].place)
    reader.raise_errors()
    for notice in _problems(amendment.notices, places, settings[0].place):
        reader.warn(notice.place, notice.message)
    return what_if(real, amendment.entries)


def load_model(
    gpu: str, settings: Sequence[Setting], project: Path | None, gpu_place: Place
) -> tuple[Model, list[Problem]]:
    """The model and its notices, or `InputError` with all the problems.

    `gpu` is a card's name, or on the command line the path of its file. `project` is the storyboard's folder.
    Of two settings of one name, the later holds.
    """
    reader = Reader()
    try:
        cards = _Cards(reader, project)
        path = cards.find(gpu, gpu_place)
        described = cards.described(path)
        real = Model(described | cards.measured(path, Model(described)))
        reader.raise_errors()
    except InputError as error:
        names = Reader()
        _statements(names, settings)
        raise InputError(*error.problems, *names.problems) from None
    return (_with_settings(reader, real, settings) if settings else real), reader.problems
