"""A broken frame rule as a message that says what a creator can change."""

from gpulecture.problems import Place, Problem
from gpumodel.digest import digest
from gpuscenes.kinds.credits import Credits
from gpuscenes.spec import ChapterSpec, Finding


def frame_fault(
    place: Place, where: str, finding: Finding, spec: ChapterSpec, *, allowed: bool = False
) -> Problem:
    if finding.rule == "sum":
        return Problem(place, f"{where}: {finding.message} [sum]", "warning")
    warning = allowed or finding.warning
    mends = [f"reword the label `{finding.label}`"] * bool(finding.label)
    if changed := _changed_parameters(spec):
        mends.insert(finding.label in spec.labels, f"change {' or '.join(f'`{name}`' for name in changed)}")
    mends += ["render with `--allow-layout-faults`"] * (not warning)
    mend = f". To go on, {', or '.join(mends)}." if mends else ""
    return Problem(
        place, f"{where}: {finding.message}{mend} [{finding.rule}]", "warning" if warning else "error"
    )


def _changed_parameters(spec: ChapterSpec) -> list[str]:
    """The defaults draw cleanly, so the cause is among these."""
    given = spec.parameters
    if any(field.is_required() for field in type(given).model_fields.values()):
        return sorted(given.model_fields_set)
    usual, inherited = type(given)(), Credits.model_fields if isinstance(given, Credits) else {}
    return [
        name
        for name, value in given
        if digest(value) != digest(getattr(usual, name)) and (name not in inherited or value)
    ]
