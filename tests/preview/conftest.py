import shutil

import pytest

from support.previews import Preview, assert_ctrl_c_leaves_nothing, save_by_rename
from support.storyboards import write

SCENE = """
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step
from gpuscenes.motion.presence import Appear
from gpuscenes.parts.shapes import dot
from gpuscenes.parts.label import Label
from gpuscenes.stage import Stage

STEPS = tuple(Step(name, "A dot.") for name in ("left", "right", "collide", "crash"))
KIND = SceneKind("Dots.", Parameters, SceneData, steps=STEPS)


class Drawing(Stage):
    def left(self):
        self.play(Appear(dot((500, 540), 100, self.theme.lanes)), seconds=0.2)

    def right(self):
        self.play(Appear(dot((1400, 540), self.gpu.sms.value, self.theme.off_chip)), seconds=0.2)

    def collide(self):
        words = [Label(word, self.theme.text).at((900, 540)) for word in ("over", "lap")]
        self.play(Appear(*words), seconds=0.2)

    def crash(self):
        raise ZeroDivisionError("a planted bug")
"""
FILES = {
    "dots.py": SCENE,
    "storyboard/lecture.yaml": """
        title: <script>document.title = 1</script> & dots
        chapters: [chapters/one.yaml, chapters/two.yaml, chapters/three.yaml]
        """,
    "storyboard/chapters/one.yaml": """
        id: one
        title: <i>First</i>
        scene: dots
        beats:
          - say: A <b>dot</b>.
            show: left
          - say: And ${gpu.memory.stacks} more.
            show: right
        """,
    **{
        f"storyboard/chapters/{name}.yaml": f"id: {name}\ntitle: {name}\nscene: dots\nbeats: [say: Next.]\n"
        for name in ("two", "three")
    },
}


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("preview") / "Ada's talk: 100%"
    for name, text in FILES.items():
        write(folder / name, text)
    return folder


@pytest.fixture(scope="package")
def running(project):
    """With the real voice. Yields it with the state in which it first came to rest."""
    with Preview(project, "--scenes", "dots.py") as preview:
        yield preview, preview.settled("one")
        assert_ctrl_c_leaves_nothing(preview)


@pytest.fixture
def preview(running, project):
    """The one running preview, whose files are put back afterwards."""
    preview, first = running
    before = {path: path.read_text("utf-8") for path in map(project.joinpath, FILES)}
    preview.first = first
    yield preview
    for name in ("hardware", "themes", "takes"):
        shutil.rmtree(project / "storyboard" / name, ignore_errors=True)
    (project / "storyboard/pronunciations.yaml").unlink(missing_ok=True)
    for path, text in before.items():
        if path.read_text("utf-8") != text:
            save_by_rename(path, text)

    def restored(state):
        preview.view("one")
        clips = [[beat["clip"] for beat in each["chapters"][0]["beats"]] for each in (state, first)]
        return clips[0] == clips[1] and not state["busy"] and not state["problems"]

    preview.until(restored)
