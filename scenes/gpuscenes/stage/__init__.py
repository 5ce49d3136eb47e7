"""The Manim scene that every drawing extends, and the views that it shows."""

from gpuscenes.stage.stage import Stage
from gpuscenes.stage.views import View, view

__all__ = ["Stage", "View", "view"]
