"""docs/kernels.md, followed from a creator's file to a video."""

import re
import shlex
from pathlib import Path

from gpulecture.storyboard.loading import load_script
from gpuscenes.chapter.clips import survey
from support.storyboards import run_cli, write

PAGE = Path(__file__).parents[2] / "docs" / "kernels.md"


def test_the_page_leads_from_a_kernel_to_a_video(tmp_path, monkeypatch):
    source, launch, commands, directed = re.findall(r"```\w+\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)[
        :4
    ]
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "kernels/scale.py", source)
    write(tmp_path / "kernels/scale.yaml", launch)
    tracing, rendering = (shlex.split(command)[1:] for command in commands.splitlines())
    traced = run_cli(*tracing, "--jobs", 1)
    assert traced.exit_code == 0 and shlex.join(rendering) in traced.stdout

    draft = tmp_path / "kernels/scale-draft.yaml"
    said = " ".join(beat.text for beat in load_script(draft).chapters[0].beats)
    assert "48,829 programs" in said and "400 MB" in said
    own = load_script(write(tmp_path / "kernels/talk.yaml", directed))
    assert not any(beat.findings for beat in survey(own.chapters[0].spec))

    # A creator cuts the draft short, which also keeps this test quick. Tracing again must not undo that.
    edited = "      - say".join(draft.read_text("utf-8").split("      - say")[:2])
    draft.write_text(edited, "utf-8")
    assert "is kept" in run_cli(*tracing, "--jobs", 1).stderr and draft.read_text("utf-8") == edited
    rendered = run_cli(*rendering, "--voice", "none", "--jobs", 1)
    assert rendered.exit_code == 0, rendered.stderr
    assert (tmp_path / "renders/scale-draft/lecture.mp4").stat().st_size > 5000
