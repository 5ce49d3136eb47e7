"""The kernels of the second lecture: their committed traces, and the ways in which they reach a project."""

import pytest

from gpulecture.storyboard.assets.traces import fresh_trace
from gpulecture.storyboard.yaml.reader import Reader
from gpulecture.trace.arguments import constants_of
from gpulecture.trace.extraction import Project
from gpulecture.trace.launch_file import read_plan
from gpulecture.trace.reference import expected_results, largest_error, tolerance_of
from support.scenes import STORYBOARD

KERNELS = STORYBOARD / "kernels"


@pytest.mark.parametrize("launch", sorted(KERNELS.glob("*.yaml")), ids=lambda path: path.stem)
def test_the_trace_is_current_and_its_result_is_numpys(launch):
    trace, (plan, _) = fresh_trace(launch), read_plan(Reader(), launch, {})
    assert trace.plan == plan and trace.reference_error is not None
    written = {a.array for each in trace.shown.programs for a in each.accesses if a.kind != "load"}
    expected = expected_results(Project(KERNELS, constants_of(plan)), plan, plan.shown, written)
    # A trace keeps no values of a large array. Its `reference_error` then stands for this comparison.
    found = {each.name: each.after.values for each in trace.shown.arrays if each.after.values is not None}
    kept = {name: values for name, values in expected.items() if name in found}
    assert not kept or largest_error(kept, found, tolerance_of(plan)) == pytest.approx(
        trace.reference_error, abs=1e-6
    )
