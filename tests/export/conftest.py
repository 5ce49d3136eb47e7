import pytest

from support.browser import chromium
from support.projects import Project, copy_packages

# Every text holds what HTML, JavaScript, Typst or XML would take for markup.
TALK = r"""
title: '</title><b>Bars</b> & #panic("x") *µ*'
presenter: Ada <ada@example.org>
reading:
  - {title: '<i>One</i> $x$ @ref', author: A & B, link: 'example.org/?a=1&b=2'}
chapters:
  - id: search
    title: '"Bars" <script>'
    scene: bar
    beats:
      - say: Here is a bar, </script><img src=x onerror=alert(1)> {{ 7 * 7 }} &amp; all.
        show: bar
      - say: Watch the café sign as it slides down, slowly and for a long time, past 𝛑 and ${gpu.sms} SMs.
        show: slide
      - say: Memory gives ${gpu.memory.bandwidth}.
        show: stretch
    lab:
      controls:
        gpu: [a100-sxm, h100-sxm]
        copies: {label: <u>Copies</u>, values: [1, 2]}
      show: stretch
      question: One ${first.gpu.short_name} gives ${first.gpu.memory.bandwidth}. And <b>these</b>?
      answer: They give ${scene.copies * gpu.memory.bandwidth}.
      figures:
        <s>Total</s>: ${scene.copies * gpu.memory.bandwidth}
  - part: <i>Spots</i> 漢字 🚀 𱍊
  - id: größe
    title: A spot
    scene: spot
    beats:
      - say: And a spot.
        show: spot
"""


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """TALK, rendered and exported once. Tests only read it."""
    packages = copy_packages(tmp_path_factory.mktemp("packages"))
    kind = packages / "gpuscenes/kinds/trial/bar/data.py"
    own = kind.read_text().replace("    Parameters,", "    Copies,")
    kind.write_text(own.replace("KIND =", "class Copies(Parameters):\n    copies: int = 1\n\nKIND ="))
    project = Project(tmp_path_factory.mktemp("exported") / "Ada's talk: 100% #1", packages).write(TALK)
    project.render()
    project.first = project.run("export", "all", "talk.yaml", "--jobs", 1, "--json")
    return project


@pytest.fixture
def project(exported, tmp_path):
    return exported.copy(tmp_path / "copy")


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running
