"""The model, the scene's data and the on-screen words of one chapter, as its drawing sees them."""

from functools import partial
from typing import Any

from gpumodel.digest import digest
from gpumodel.expressions import evaluate
from gpumodel.model import Model
from gpumodel.templates import fill
from gpuscenes.kind import SceneKind, Step
from gpuscenes.readings import Readings, Watched
from gpuscenes.spec import ChapterSpec


class ChapterValues:
    """With `readings`, every value handed out is recorded there."""

    def __init__(self, kind: SceneKind, spec: ChapterSpec, readings: Readings | None) -> None:
        self.kind = kind
        self._templates = {**self.kind.labels, **spec.labels}
        self._readings = readings
        self.keys: dict[str, str] = {}
        """The label that each text came from."""
        self._scope = self._scope_of(spec.model, spec)
        baseline = spec.model.baseline
        self._real_scope = real = None if baseline is None else self._scope_of(baseline, spec)
        self.model: Any = spec.model
        self.data: Any = self._scope["scene"]
        if readings is not None:
            self.model = Watched(self.model, "model", readings, None if real is None else lambda: baseline)
            self.data = Watched(self.data, "scene", readings, None if real is None else lambda: real["scene"])

    def _scope_of(self, model: Model, spec: ChapterSpec) -> dict[str, Any]:
        return {**model.scope, "scene": self.kind.data(model, spec.parameters)}

    def exists(self, step: Step) -> bool:
        return not step.only_when or bool(evaluate(step.only_when, self._scope))

    def word(self, key: str, local: dict[str, object]) -> str:
        template = self._templates[key]
        text = fill(template, self._scope | local)
        if self._readings is not None:
            self.keys[text] = key
            real = None if self._real_scope is None else partial(fill, template, self._real_scope | local)
            self._readings.record(f"label.{key}({digest(local)})", text, real)
            if local:
                # A counter's in-between texts are never all seen, so its template counts too.
                self._readings.record(f"label.{key}", template)
        return text
