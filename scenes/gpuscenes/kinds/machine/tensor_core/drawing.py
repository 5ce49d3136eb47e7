"""Into a tensor core: what a matrix product is, a race with the lanes, and the peaks by format."""

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpuscenes.kinds.machine.journey.chip import CLOSE, Journey, open_on_sm
from gpuscenes.kinds.machine.tensor_core.data import TensorCoreData
from gpuscenes.kinds.machine.tensor_core.formats import Formats, Peaks
from gpuscenes.kinds.machine.tensor_core.product import Bricks, Builder, OneCell
from gpuscenes.kit import Appear, Become, Draw, Motion, Schedule, Stage, Vanish, box_of, view
from gpuscenes.motion.travel import Zoom


class Drawing(Stage[TensorCoreData]):
    @view
    def journey(self) -> Journey:
        return Journey(self)

    @view
    def cell(self) -> OneCell:
        return OneCell(self)

    @view
    def bricks(self) -> Bricks:
        return Bricks(self)

    @view
    def builders(self) -> list[Builder]:
        return [Builder(self, tensor=False), Builder(self, tensor=True)]

    @view
    def table(self) -> Formats:
        return Formats(self)

    @view
    def chart(self) -> Peaks:
        return Peaks(self)

    def core(self) -> None:
        journey = self.journey
        open_on_sm(self, journey)
        closer = self.focus(journey.unit("tensor_core"), most=CLOSE)
        self.play(closer, Appear(self.passing(journey.signs())), seconds=1.8)
        self.play(journey.multiply(journey.entered), seconds=4, fills=True)

    def one_cell(self) -> None:
        cell = self.cell
        self.switch_to(cell)
        self.play(Appear(cell.matrices), seconds=0.5)
        self.play(Draw(cell.marks), Appear(cell.pairs), seconds=0.8)
        self.play(cell.work(), seconds=4, fills=True)

    def cube(self) -> None:
        bricks, side = self.bricks, len(self.data.example[0])
        flat = self.cell.matrices[:3]
        self.switch_to(bricks, keep=flat)
        standing = [*map(Become, flat, bricks.walls), Become(flat[-1], bricks.cube)]
        self.play(*standing, Schedule((0.7, 1, Appear(bricks.names))), seconds=1.3)
        self.play(bricks.first_stack(), seconds=3, fills=True)
        working = self.word("bricks_sum", side=side)
        count = self.hero.count(side, side**3, self.word("bricks"), self.theme.tensor, working=working)
        self.play(bricks.the_rest(), count, seconds=3, fills=True)

    def on_lanes(self) -> None:
        lanes, cycles = self.builders[0], self.data.on_lanes.cycles
        small, corner = self.bricks.cube, lanes.corner(len(self.data.example[0]))
        self.switch_to(self.builders, keep=small)
        self.play(Zoom(small, box_of(small), corner), self.look_at(lanes, most=0.95), seconds=1.3)
        self.play(Appear(lanes), self.note("peak_rates"), seconds=0.7)
        self.play(Vanish(small), seconds=0.4)
        self.play(lanes.build(cycles), seconds=5, fills=True)
        self.play(self._cycles(cycles, self.gpu.sm.lanes_per_partition, self.theme.lanes), seconds=0.5)

    def on_tensor(self) -> None:
        cycles = self.data.on_tensor.cycles
        self.play(self.pull_back(), Appear(self.builders), seconds=0.8)
        self.play(*(builder.build(cycles) for builder in self.builders), seconds=4, fills=True)
        self.play(self._cycles(cycles, self.data.rate, self.theme.tensor), seconds=0.5)

    def race(self) -> None:
        self.play(
            *(builder.build(self.data.on_lanes.cycles) for builder in self.builders), seconds=4, fills=True
        )

    def formats(self) -> None:
        table = self.table
        self.switch_to(table)
        self.play(Appear(table.key, table.rows["FP32"]), self.note("stored"))
        self.linger(1, fills=True)
        self.play(table.shorten(), seconds=3.5, fills=True)
        self.play(self.spotlight(table.compared))
        self.linger(1, fills=True)

    def peaks(self) -> None:
        chart = self.chart
        self.switch_to(chart)
        self.play(chart.bars.race(), self.note("dense"), seconds=3, fills=True)
        peak = self.hero.show(self.data.peak, self.word("peak"), self.theme.tensor, unit="TFLOP/s")
        self.play(self.spotlight(chart.compared), peak)
        self.linger(1, fills=True)

    def lead(self) -> None:
        copies, laying = self.chart.measure_out()
        self.passing(copies)
        lead = f"{printed(self.data.peak_lead)}×"
        self.play(self.hero.show(lead, self.word("lead"), self.theme.tensor, working=self.word("lead_sum")))
        self.play(laying, self.note("clocks"), seconds=3, fills=True)

    def feed(self) -> None:
        journey, sm = self.journey, self.journey.sm
        self.switch_to(journey)
        self.play(self.look_at(sm), self.note("schematic"), seconds=1.4)
        self.play(self.spotlight(sm.tensors, journey.unit("shared", "tensor_core")), seconds=0.5)
        marks, copies = journey.share(sm.tensors)
        self.passing(marks)
        self.play(copies, journey.multiply(*sm.partitions), seconds=3, fills=True)

    def _cycles(self, cycles: int, rate: Figure, color: str) -> Motion:
        working = self.word("cycles_sum", rate=rate) if rate * cycles == self.data.bricks else ""
        return self.hero.show(cycles, self.word("cycles"), color, working=working)
