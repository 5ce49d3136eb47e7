"""Records the values that a drawing reads, so that a beat is redrawn only when one of them changes."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel

from gpumodel.digest import digest
from gpumodel.errors import ModelError
from gpumodel.node import Node


class Readings:
    """Digests of all that was read so far. `what_if` says that something differed from the real card."""

    def __init__(self) -> None:
        self.seen: dict[str, str] = {}
        self.what_if = False

    def record(self, name: str, value: object, real: Callable[[], object] | None = None) -> None:
        if name in self.seen:
            return
        self.seen[name] = digest(value)
        if real is not None and not self.what_if:
            try:
                self.what_if = digest(real()) != self.seen[name]
            except ModelError:
                self.what_if = True


class Watched(Node):
    """Stands in for a node. `real` fetches the same node of the model without what-ifs."""

    def __init__(self, node: object, name: str, readings: Readings, real: Callable[[], Any] | None) -> None:
        self._node, self._name, self._readings, self._real = node, name, readings, real

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("_"):
            raise AttributeError(f"{attribute} is private: a drawing reads only public values")
        real = self._real
        return self._watch(
            getattr(self._node, attribute),
            f"{self._name}.{attribute}",
            None if real is None else lambda: getattr(real(), attribute),
        )

    def _watch(self, value: Any, name: str, real: Callable[[], Any] | None) -> Any:
        if isinstance(value, Node | BaseModel):
            return Watched(value, name, self._readings, real)
        if not callable(value):
            self._readings.record(name, value, real)
            return value

        def call(*arguments: Any, **keywords: Any) -> Any:
            return self._watch(
                value(*arguments, **keywords),
                f"{name}({digest(arguments, keywords)})",
                None if real is None else lambda: real()(*arguments, **keywords),
            )

        return call
