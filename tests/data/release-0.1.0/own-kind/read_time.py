from typing import Annotated

from pydantic import Field

from gpumodel.figure import Figure
from gpuscenes.geometry import CONTENT, Box
from gpuscenes.kind import Between, Parameters, SceneData, SceneKind, Step
from gpuscenes.motion.base import Process
from gpuscenes.motion.presence import Appear
from gpuscenes.parts.meter import Meter
from gpuscenes.stage import Stage


class ReadParameters(Parameters):  # a chapter's `with:`
    size: Annotated[Figure, Between("1 GB", "1 TB")] = Field("16 GB", description="The weights' size")


class ReadData(SceneData[ReadParameters]):  # `scene.*` in a storyboard
    @property
    def time(self) -> Figure:
        return self.parameters.size / self._model.gpu.memory.bandwidth


KIND = SceneKind(
    "How long one pass over a model's weights takes.",
    ReadParameters,
    ReadData,
    steps=(Step("weights", "An empty bar appears."), Step("read", "It fills while the time counts up.")),
    labels={"weights": "${scene.size}", "elapsed": "${elapsed | ms}"},
)


class Drawing(Stage[ReadData]):  # one method for each step
    def weights(self) -> None:
        track = Box.around(CONTENT.center, 1100, 120)
        self.bar = Meter(track, self.word("weights"), self.theme.off_chip, self.theme, size=54)
        self.play(Appear(self.bar))

    def read(self) -> None:
        time = self.data.time

        def show(progress: float) -> None:
            self.bar.show(progress, self.word("elapsed", elapsed=time * progress))

        self.play(Process(show), seconds=2, fills=True)
