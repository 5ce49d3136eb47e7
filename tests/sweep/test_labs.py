"""Every packaged lab's cases, on every card: `pytest -m sweep`."""

import re

import pytest

from gpulecture.check.lab_cases import lab_problems
from gpuscenes.chapter.clips import survey
from support.hardware import GPUS
from support.scenes import CHAPTER_FILES, STORYBOARD, script_of

pytestmark = pytest.mark.sweep

WITH_LABS = [
    file for file in CHAPTER_FILES if re.search("^lab:", (STORYBOARD / file).read_text("utf-8"), re.M)
]


@pytest.mark.parametrize("gpu", GPUS)
@pytest.mark.parametrize("file", WITH_LABS)
def test_every_case_resolves_and_the_answer_holds(file, gpu):
    assert script_of(file, gpu, labs=True).problems == ()


@pytest.mark.parametrize("file", WITH_LABS)
def test_the_cases_differ_and_keep_the_frame_rules(file):
    [chapter] = script_of(file, labs=True).chapters
    surveys = [survey(case.spec) for case in chapter.lab.cases]
    assert list(map(str, lab_problems(chapter, chapter.lab, surveys))) == []
