"""What a chapter alone cannot show: each whole storyboard, its labs and its reading list, on every card."""

import json

import pytest

from gpulecture.storyboard.loading import load_script
from gpuscenes.kinds.credits import Credits
from support.hardware import GPUS
from support.scenes import LECTURES, STORYBOARD
from support.storyboards import run_cli

pytestmark = pytest.mark.sweep


@pytest.mark.parametrize("gpu", GPUS)
@pytest.mark.parametrize("name", LECTURES)
def test_checks_clean(name, gpu):
    script = load_script(STORYBOARD / name, gpu=gpu, labs=True)
    assert script.problems == ()
    assert len(script.chapters) == len(load_script(STORYBOARD / name).chapters)
    unswept = [each for each in script.chapters if each.lab or isinstance(each.spec.parameters, Credits)]
    flags = [f"--chapter={chapter.id}" for chapter in unswept or script.chapters[:1]]
    result = run_cli("check", STORYBOARD / name, "--gpu", gpu, "--jobs", "1", "--json", *flags)
    assert json.loads(result.stdout) == {"problems": []}
