"""The hardware and the named values that a storyboard and the command line ask for."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from gpulecture.problems import InputError, Place
from gpulecture.storyboard.definitions import define, is_own, read_definitions, redefine
from gpulecture.storyboard.hardware.files import Setting, load_model
from gpulecture.storyboard.hardware.statements import model_name, read_value
from gpulecture.storyboard.yaml.composing import repeated_key
from gpulecture.storyboard.yaml.decoding import plain_spaces
from gpulecture.storyboard.yaml.nodes import Scalar, Table, Value
from gpulecture.storyboard.yaml.reader import Reader
from gpumodel.model import Model

DEFAULT_GPU = "h100-sxm"
MAX_SETTINGS = 500


def read_model(
    reader: Reader, fields: dict[str, Value], project: Path | None, gpu: str | None, flags: Sequence[str]
) -> Model | None:
    """`fields` are the storyboard's keys; `gpu` and `flags` are the values of `--gpu` and `--set`."""
    named = reader.scalar(fields.get("gpu"), "`gpu`")
    name, place = (named.text, named.place) if named and gpu is None else (gpu, Place("--gpu"))
    written: dict[str, Setting] = {}
    for setting in islice(_written_settings(reader, fields.get("set")), 2 * MAX_SETTINGS):
        if (first := written.setdefault(setting.name, setting)) is not setting:
            reader.problems.append(repeated_key(setting.name, first.place, setting.place))
    settings = [*written.values(), *_flag_settings(reader, flags)]
    if len(settings) > MAX_SETTINGS:
        reader.error(settings[MAX_SETTINGS].place, f"At most {MAX_SETTINGS} figures may be set.")
        return None
    spelling = Reader()
    definitions = read_definitions(spelling, fields.get("let"))
    reader.problems += spelling.problems
    hardware = [setting for setting in settings if not is_own(setting.name)]
    try:
        model, notices = load_model(DEFAULT_GPU if name is None else name, hardware, project, place)
    except InputError as error:
        reader.problems += error.problems
        return None
    reader.problems += notices
    defined = None if spelling.has_errors else define(reader, model, definitions)
    own = [(each.name, Scalar(each.value, each.place)) for each in settings if is_own(each.name)]
    return defined and redefine(reader, defined, definitions, own)


def card_loader(
    fields: dict[str, Value], project: Path, flags: Sequence[str]
) -> Callable[[Reader, Scalar], Model | None]:
    """Gives other cards with the same settings, and reads each once."""
    models: dict[str, Model | None] = {}

    def load(reader: Reader, name: Scalar) -> Model | None:
        if models.get(name.text) is None:
            models[name.text] = read_model(reader, fields | {"gpu": name}, project, None, flags)
        return models[name.text]

    return load


def _written_settings(reader: Reader, written: Value | None, prefix: str = "") -> Iterator[Setting]:
    """A dotted name may also be written as nested keys."""
    for key, value in reader.table(written, "`set`").items():
        name = model_name(prefix + key)
        if isinstance(value, Table) and value.entries:
            yield from _written_settings(reader, value, f"{prefix}{key}.")
        elif scalar := read_value(reader, name, value):
            yield Setting(name, scalar.text, scalar.place)


def _flag_settings(reader: Reader, flags: Sequence[str]) -> Iterator[Setting]:
    for flag in flags:
        name, _, value = (part.strip(" \t\"'“”‘’") for part in plain_spaces(flag).partition("="))
        if name and value:
            yield Setting(model_name(name), value, Place("--set"))
        else:
            example = 'gpu.memory.bandwidth="4.8 TB/s"'
            reader.error(Place("--set"), f"`{flag}` is not NAME=VALUE. Write it like {example}.")
