"""The scan of source text must find all that Python itself would import."""

import grimp
import pytest

from gpulecture.jobs.code_digests import closure
from gpuscenes.chapter.registry import kind_packages


@pytest.fixture(scope="module")
def graph():
    return grimp.build_graph("gpuscenes", "gpumodel", cache_dir=None)


def test_a_kinds_closure_holds_its_imports_and_no_unrelated_kind(graph):
    packages = kind_packages().values()
    assert packages
    for package in packages:
        starts = f"{package}.data", f"{package}.drawing", "gpuscenes.chapter.clips"
        imported = {module for start in starts for module in (start, *graph.find_upstream_modules(start))}
        found = closure(*starts)
        assert imported <= found
        drawings = {module for module in found if module.endswith(".drawing")}
        assert drawings <= imported


def test_layout_can_be_left_out():
    assert "gpuscenes.chapter.frame_check.rules" in closure("gpuscenes.chapter.clips")
    assert not any(
        ".frame_check" in name
        for name in closure("gpuscenes.chapter.clips", without="gpuscenes.chapter.frame_check")
    )


def test_a_module_that_is_gone_is_an_error():
    with pytest.raises(LookupError, match=r"gpuscenes\.performance"):
        closure("gpuscenes.stage", "gpuscenes.performance")
