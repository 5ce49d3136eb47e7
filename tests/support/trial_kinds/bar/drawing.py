import os
import time
from pathlib import Path

from gpuscenes.geometry import Box
from gpuscenes.motion.base import Process
from gpuscenes.motion.presence import Appear
from gpuscenes.motion.travel import Glide
from gpuscenes.parts.shapes import rect
from gpuscenes.stage import Stage


class Drawing(Stage):
    def bar(self):
        self.block = rect(Box(200, 300, 100, 100), self.theme.off_chip)
        self.play(Appear(self.block), seconds=0.3)

    def slide(self):
        self.play(Glide(self.block, by=(0, 200)), Process(self._spring_trap), seconds=0.5)

    def stretch(self):
        width = self.gpu.memory.bandwidth.value / 4e9
        longer = rect(Box(200, 500, width, 100), self.theme.off_chip)
        self.play(Appear(longer, self.label("rate").at((960, 700))), seconds=0.3)

    def collide(self):
        self.play(Appear(self.label("rate").at((960, 800)), self.label("rate").at((970, 805))))

    def crash(self):
        raise ZeroDivisionError("a planted bug")

    def _spring_trap(self, progress):
        """Half-way through filming, fails, or hangs once, if the test's environment asks for that."""
        if 0.5 < progress < 1 and type(self.renderer).__name__ == "FastRenderer":
            if "TRAP_CRASH" in os.environ:
                self.crash()
            if (trap := os.environ.get("TRAP_HANG")) and not any(Path(trap).iterdir()):
                Path(trap, str(os.getpid())).touch()
                time.sleep(600)
