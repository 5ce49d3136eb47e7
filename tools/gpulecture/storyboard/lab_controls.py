"""A lab's `controls:`, as written."""

from dataclasses import dataclass

from gpulecture.storyboard.definitions import is_own
from gpulecture.storyboard.wording import Wording
from gpulecture.storyboard.yaml.nodes import Scalar, Table, Value
from gpulecture.storyboard.yaml.reader import Reader
from gpuscenes.kind import SceneKind

GPU = "gpu"
MAX_CONTROLS = 2
MAX_LABEL = 100


@dataclass(frozen=True)
class WrittenControl:
    """`name` is a parameter of the scene, `GPU`, or one of `let:` as in `my.batch`."""

    name: str
    label: str
    values: tuple[Scalar, ...]


def read_controls(written: Value | None, kind: SceneKind, wording: Wording) -> list[WrittenControl]:
    reader = wording.reader
    own = [name for name in written.entries if is_own(name)] if isinstance(written, Table) else []
    entries = reader.table(written, "`controls`", (*kind.parameters.model_fields, GPU, *own))
    if written is not None and not 0 < len(entries) <= MAX_CONTROLS and not reader.has_errors:
        reader.error(written.place, "A lab has one or two controls, such as `gpu: [a100-sxm, h100-sxm]`.")
    return [_control(name, value, wording) for name, value in entries.items()]


def check_label(reader: Reader, label: Scalar | None) -> None:
    """The label of a control or of a figure."""
    if label and "${" in label.text:
        reader.error(label.place, "A lab's label is the same in every case, so it cannot hold a `${...}`.")
    elif label and len(label.text) > MAX_LABEL:
        reader.error(label.place, f"A lab's label may have at most {MAX_LABEL} characters.")


def _control(name: str, written: Value, wording: Wording) -> WrittenControl:
    reader = wording.reader
    fields = {"values": written}
    if isinstance(written, Table):
        fields = reader.table(written, "a control", ("values", "label"), required=("values",))
    listed = reader.items(fields.get("values"), f"the values of `{name}`")
    values = [value for item in listed if (value := reader.scalar(item, f"A value of `{name}`"))]
    for value in values:
        wording.filled(value)
    if not reader.has_errors and not 1 < len(values) == len({value.text.casefold() for value in values}):
        reader.error(written.place, f"Give `{name}` two or more values, each once.")
    label = reader.prose(fields.get("label"), "`label`")
    check_label(reader, label)
    plain = "GPU" if name == GPU else name.rpartition(".")[2].replace("_", " ").capitalize()
    return WrittenControl(name, label.text if label else plain, tuple(values))
