from gpuscenes.motion.presence import Appear
from gpuscenes.parts.shapes import dot
from gpuscenes.stage import Stage


class Drawing(Stage):
    def spot(self):
        self.play(Appear(dot((960, 540), 100, self.theme.lanes)), seconds=0.2)
