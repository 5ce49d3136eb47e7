"""The examples in docs/storyboard.md are true."""

import re
from pathlib import Path

from gpulecture.storyboard.loading import load_script
from gpumodel.templates import fill
from support.storyboards import write

REFERENCE = (Path(__file__).parents[2] / "docs/storyboard.md").read_text(encoding="utf-8")


def test_the_example_and_the_table_of_templates(tmp_path):
    example = re.search(r"```yaml\n(.*?)```", REFERENCE, re.DOTALL)[1]
    script = load_script(write(tmp_path / "talk.yaml", example))
    [chapter] = script.chapters
    assert chapter.beats[0].text == "Memory delivers 4.8 TB/s, and that draws this slope."
    assert all(problem.severity == "warning" for problem in script.problems)

    table = REFERENCE.split("## Templates")[1].split("\n## ")[0]
    rows = dict(re.findall(r"^\| `(\$\{.*\})` \| (.*?) \|", table, re.MULTILINE))
    scope = chapter.spec.model.baseline.scope
    assert len(rows) > 5
    assert {template: fill(template.replace("\\|", "|"), scope) for template in rows} == rows
