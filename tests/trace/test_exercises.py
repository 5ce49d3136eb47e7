"""Each exercise differs from its reference as it is given, and agrees with it once solved."""

import shutil

import pytest

from gpulecture.trace.refusal import Refusal
from gpumodel.traces.record import Trace
from support.scenes import STORYBOARD
from support.traces import KERNELS, answered_once, job

EXERCISES, SOLUTIONS = STORYBOARD / "kernels" / "exercises", KERNELS.parent / "solutions"
NAMES = sorted(path.stem for path in EXERCISES.glob("*.yaml"))


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    def jobs(folder):
        solved = shutil.copytree(EXERCISES.parent, folder / "kernels") / "exercises"
        shutil.copytree(SOLUTIONS, solved, dirs_exist_ok=True)
        places = {"given": EXERCISES, "solved": solved}
        return {(name, how): job(place / f"{name}.yaml") for name in NAMES for how, place in places.items()}

    return answered_once(tmp_path_factory, "exercises", jobs)


def test_every_exercise_has_a_solution_and_a_gap():
    assert NAMES and sorted(path.stem for path in SOLUTIONS.glob("*.py")) == NAMES
    assert all("Your turn" in (EXERCISES / f"{name}.py").read_text("utf-8") for name in NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_it_fails_as_given_and_passes_as_solved(answers, name):
    given, solved = answers[name, "given"], answers[name, "solved"]
    assert isinstance(given, Refusal) and "the reference differ" in str(given)
    assert isinstance(solved, Trace) and solved.reference_error is not None
