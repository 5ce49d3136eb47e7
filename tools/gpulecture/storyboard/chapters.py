"""Resolves one chapter against the model."""

from dataclasses import replace

from gpulecture.problems import InputError, Problem
from gpulecture.storyboard.assets.images import read_image
from gpulecture.storyboard.assets.project_files import home_of
from gpulecture.storyboard.assets.traces import read_trace
from gpulecture.storyboard.beats import BeatReader
from gpulecture.storyboard.boards.items import read_items
from gpulecture.storyboard.hardware.files import load_model
from gpulecture.storyboard.kinds import read_kind
from gpulecture.storyboard.outline import WrittenChapter
from gpulecture.storyboard.parameters import read_parameters
from gpulecture.storyboard.script import Chapter
from gpulecture.storyboard.wording import Wording
from gpulecture.storyboard.yaml.nodes import Items, Scalar, Value
from gpulecture.storyboard.yaml.reader import Reader
from gpumodel.errors import ModelError
from gpumodel.expressions import Scope
from gpumodel.model import Model
from gpumodel.templates import Slot, pieces
from gpuscenes.kind import Parameters, SceneKind
from gpuscenes.kinds.comparison import Comparison
from gpuscenes.kinds.credits import Credits
from gpuscenes.kinds.general.board.data import BoardParameters
from gpuscenes.kinds.general.title.data import TitleParameters
from gpuscenes.kinds.launches import LAUNCH_KEYS, Launches
from gpuscenes.spec import ChapterSpec
from gpuscenes.theme import Theme

MAX_TITLE = 200


def resolve_chapter(
    written: WrittenChapter, number: int, model: Model | None, theme: Theme, wording: Wording, named: Credits
) -> tuple[Chapter | None, list[Problem]]:
    """The chapter and its false claims. Without a model, only what needs no number is checked."""
    reader, fields = written.reader, written.fields
    name, kind = read_kind(reader, fields.get("scene"))
    wording = replace(wording, reader=reader, scope=model.scope if model else None)
    parameters, wording = set_scene(written, kind, model, wording, named)
    title = read_title(fields.get("title"), wording)
    labels = _labels(fields.get("labels"), kind, wording) if kind else {}
    beat_reader = BeatReader(kind, wording, written.project)
    beats = beat_reader.beats(fields.get("beats"))
    if name is None or model is None or parameters is None or reader.has_errors:
        return None, beat_reader.false_claims
    if not beats:
        reader.error(
            written.place, "This chapter has no beat to play. Add one, or give the chapter a `when:`."
        )
    steps, focus = tuple(beat.step for beat in beats), tuple(beat.focus for beat in beats)
    arguments = tuple(beat.arguments for beat in beats)
    spec = ChapterSpec(name, title, model, parameters, labels, theme, steps, focus, arguments=arguments)
    return Chapter(number, written.id, title, spec, beats, written.place), beat_reader.false_claims


def read_title(value: Value | None, wording: Wording, key: str = "title") -> str:
    title = wording.line(wording.reader.prose(value, f"`{key}`"))
    if value is not None and title is not None and not 0 < len(title) <= MAX_TITLE:
        wording.reader.error(
            value.place, f"A title has from 1 to {MAX_TITLE} characters, not {len(title):,}."
        )
    return title or ""


def set_scene(
    written: WrittenChapter, kind: SceneKind | None, model: Model | None, wording: Wording, named: Credits
) -> tuple[Parameters | None, Wording]:
    """The parameters, and a wording in which `scene` stands for what follows from them."""
    unresolved = replace(wording, scope=None, hardware=model.scope if model else None)
    if kind is None:
        return None, unresolved
    inherited = dict(named) if issubclass(kind.parameters, Credits) else {}
    keys = [key for key in kind.parameters.model_fields if key not in inherited]
    given = wording.reader.table(written.fields.get("with"), "`with`", keys)
    place = written.fields["with"].place if given else written.place
    parameters = read_parameters(kind.parameters, given, place, wording)
    if model is None or parameters is None:
        return None, unresolved
    parameters = parameters.model_copy(update=inherited)
    if (parameters := _with_own_material(parameters, written, given, model, wording)) is None:
        return None, unresolved
    if isinstance(parameters, Comparison):
        named_at = given["cards"].place if "cards" in given else place
        try:
            parameters = parameters.loaded(lambda card: load_model(card, (), written.project, named_at)[0])
        except InputError as error:
            wording.reader.problems += error.problems
            return None, unresolved
    if isinstance(parameters, Launches):
        named_files = {key: given[key] for key in LAUNCH_KEYS if key in given}
        if rivals := given.get("rivals"):
            files = rivals.items if isinstance(rivals, Items) else (rivals,)
            named_files |= {str(number): file for number, file in enumerate(files, 1)}
        traces = {
            key: read_trace(wording.reader, file, home_of(file, written.project))
            for key, file in named_files.items()
        }
        if not all(traces.values()):
            return None, unresolved
        parameters = parameters.loaded({key: trace for key, trace in traces.items() if trace})
    try:
        data = kind.data(model, parameters)
        data._refuse_undrawable()
    except ModelError as error:
        wording.reader.error(written.place, f"Chapter `{written.id}` cannot be drawn. {error}")
        return None, unresolved
    for message in data._warnings():
        wording.reader.warn(place, message)
    baseline: Scope | None = None
    if model.baseline is not None:
        # A `with:` value may itself read a changed figure.
        real = read_parameters(kind.parameters, given, place, Wording(Reader(), model.baseline.scope))
        real = parameters.model_copy(update=dict(real or ()) | inherited)
        baseline = {**model.baseline.scope, "scene": kind.data(model.baseline, real)}
    return parameters, replace(wording, scope={**model.scope, "scene": data}, baseline=baseline)


def _with_own_material(
    parameters: Parameters, written: WrittenChapter, given: dict[str, Value], model: Model, wording: Wording
) -> Parameters | None:
    """With a board's items, or a title's logo."""
    reader, listed = wording.reader, written.fields.get("items")
    if isinstance(parameters, BoardParameters) and listed is not None:
        items = read_items(listed, wording, model, written.project)
        real = (
            items
            and model.baseline
            and read_items(listed, Wording(Reader()), model.baseline, written.project)
        )
        return parameters.holding(items, real or None) if items else None
    if listed is not None:
        reader.error(listed.place, "Only `scene: board` has `items`.")
    if isinstance(parameters, TitleParameters) and parameters.logo:
        logo = Scalar(parameters.logo, given["logo"].place)
        return parameters.holding(read_image(reader, logo, written.project))
    return parameters


def _labels(written: Value | None, kind: SceneKind, wording: Wording) -> dict[str, str]:
    labels = {}
    for key, value in wording.reader.table(written, "`labels`", [*kind.labels, *kind.retired_labels]).items():
        if key in kind.retired_labels:
            message = f"This scene no longer draws the label `{key}`, so this is not shown. Remove it."
            wording.reader.warn(value.place, message)
        elif template := wording.reader.prose(value, f"`{key}`"):
            # The default's own expressions may use names that only the drawing supplies.
            supplied = [piece.expression for piece in pieces(kind.labels[key]) if isinstance(piece, Slot)]
            wording.filled(template, trusted=supplied)
            wording.warn_of_typed_figures(template)
            labels[key] = template.text
    return labels
