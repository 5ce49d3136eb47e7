"""From two GPUs out to a cluster, and back to one. The earlier steps are in `sharing` and `racing`."""

from collections.abc import Callable

from manim import VGroup

from gpumodel.printing import printed
from gpuscenes.diagrams.devices import memory_module, rack_server
from gpuscenes.diagrams.die import FULL_SIZE, Die
from gpuscenes.diagrams.links import Band
from gpuscenes.geometry import CONTENT, Box, to_scene
from gpuscenes.kinds.machine.nvlink.board import BOARD, Board, Cluster, quiet
from gpuscenes.kinds.machine.nvlink.pair import PLACES
from gpuscenes.kinds.machine.nvlink.racing import Racing
from gpuscenes.motion.base import InTurn, Motion, Process, Schedule, Stagger, Together, ease
from gpuscenes.motion.presence import Appear, Dim, Draw, Grow, Pulse, Recolor, Vanish
from gpuscenes.motion.travel import Flow, Morph, Zoom
from gpuscenes.parts.label import BODY, LARGE, Label
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, box_of, center_on, layer, leaves
from gpuscenes.parts.shapes import line, panel, rects
from gpuscenes.widgets.readout import Readout

_CENTERED = Box.around(CONTENT.center, FULL_SIZE.width, FULL_SIZE.height)
_FED_CHIP = Box(1340, 160, 500, 770)
_ROW_ROOM = 104
_ICON_WIDTH = 160


def _stretching(things: VGroup, box: Box) -> Callable[[float], None]:
    """Shows `things` stretched to fill `box` at 0, and as they are now at 1."""
    home = box_of(things)
    scale = box.width / home.width, box.height / home.height, 1
    source, target = to_scene(home.center), to_scene(box.center)
    ends = [(leaf, (leaf.points - source) * scale + target, leaf.points) for leaf in leaves(things)]

    def show(amount: float) -> None:
        for leaf, start, stop in ends:
            leaf.points = start * (1 - amount) + stop * amount

    return show


class Drawing(Racing):
    def server(self) -> None:
        theme = self.theme
        self.board = board = Board(BOARD, self.data.board_links, self.miniatures, theme)
        icons = list(board.icons.values())
        self.sum = VGroup(
            Readout((1430, 540), printed(self.model.server.gpus), self.word("gpus"), theme.lanes),
            self.label("one_server", theme.secondary).on_baseline((1430, 600)),
        )
        self.play(Vanish(self.picture(but=self.pair)), self.note("schematic"), seconds=0.5)
        self.play(*map(Zoom, self.pair, PLACES, board.places.values()), Appear(board.frame), seconds=1.5)
        self.play(Vanish(self.pair), Appear(icons[:2]), seconds=0.4)
        self.play(Stagger(map(Grow, icons[2:])), Appear(self.sum), seconds=1.5, fills=True)

    def mesh(self) -> None:
        theme, board, strands = self.theme, self.board, int(self.data.links_per_peer)
        self.wiring = board.mesh(strands)
        one, each = self.wiring[board.gpus[0], board.gpus[-1]], self.gpu.nvlink.link_bandwidth
        terms = [(printed(strands), "links"), (f"× {printed(each)}", "each")]
        self.play(Stagger(map(Draw, self.wiring.values()), span=0.2), seconds=3, fills=True)
        self.play(
            Recolor(one, stroke=theme.text), self._new_sum(terms, each * strands, theme.link, "per_pair")
        )
        self.play(Flow(one.ways, theme.text, radius=5), seconds=2, fills=True)

    def hubs(self) -> None:
        theme, board, server = self.theme, self.board, self.model.server
        switched = server.has_switches
        self.hub_names = []
        for chip in board.chips.values():
            room = box_of(chip.lid).width - 12
            name = self.label("switch" if switched else "cpu", theme.text, BODY, "bold", max_width=room)
            self.hub_names += [name.inside(chip.lid)] if name.advance < room + 1 else []
        strands = self.gpu.nvlink.links if switched else self.gpu.pcie.lanes
        terms = [
            (printed(server.gpus), "gpus"),
            (f"× {printed(strands)}", "links_each" if switched else "lanes_each"),
        ]
        stale = self.picture(but=[board, self.sum])
        self.play(Vanish(stale), self.note("even_split" if switched else "schematic"), seconds=0.5)
        self.play(Appear(board.chips.values(), self.hub_names), seconds=0.8)
        wiring = Stagger(map(Draw, board.bundles.values()), span=0.15)
        self.play(wiring, seconds=3, fills=True)
        self.play(self._new_sum(terms, server.gpus * strands, theme.link, "links" if switched else "lanes"))

    def any_pair(self) -> None:
        theme, board, copy = self.theme, self.board, self.data.across_server
        used, ways = board.along(copy.paths)
        by_pcie = copy.paths[0][1].kind == "cpu"
        count = self.gpu.pcie.lanes if by_pcie else self.gpu.nvlink.links
        terms = [
            (printed(count), "lanes" if by_pcie else "links"),
            (f"× {printed(copy.bandwidth / count)}", "each"),
        ]
        ends = [board.icons[copy.paths[0][end]][0] for end in (0, -1)]
        self.play(
            Dim([bundle for bundle in board.bundles.values() if bundle not in used]),
            Recolor(used, stroke=theme.link),
            Recolor(ends, stroke=theme.text),
            self._new_sum(terms, copy.bandwidth, theme.link, "end_to_end"),
        )
        self.play(Flow(ways, theme.text, spacing=150, radius=4), seconds=4, fills=True)

    def all_at_once(self) -> None:
        theme, board, server = self.theme, self.board, self.model.server
        terms = [(printed(server.gpus), "gpus"), (f"× {printed(self.gpu.memory.capacity)}", "each")]
        ways = [
            bundle.ways[0] if n % 2 else bundle.ways[-1][::-1]
            for bundle in board.bundles.values()
            for n in (0, 1)
        ]
        memories = [icon[1] for icon in board.icons.values()]
        self.play(self._calm_board(), self._new_sum(terms, server.gpu_memory, theme.off_chip, "of_memory"))
        traffic = Flow(ways, theme.link, spacing=150, radius=5)
        self.play(traffic, Pulse(memories, theme.off_chip), seconds=4, fills=True)

    def cluster(self) -> None:
        theme, server, count = self.theme, self.model.server, self.data.parameters.servers
        self.racks = racks = Cluster(count, int(server.nics), self.data.board_links, self.miniatures, theme)
        name = self.label("network", theme.link, BODY, "bold").inside(racks.network)
        name.at(box_of(racks.network).at(1, 0.5, dx=-20), "right")
        terms = [(printed(count), "servers"), (f"× {printed(server.gpus)}", "gpus_each")]
        self.play(Vanish(self.hub_names), self._calm_board(), self.note("schematic"), seconds=0.5)
        self.play(Morph(self.board, racks.boards[0]), seconds=2)
        total = self._new_sum(terms, server.gpus * count, theme.lanes, "gpus")
        self.play(Stagger(map(Appear, racks.boards[1:]), span=0.6), total, fills=True)
        self.play(Appear(racks.cards, racks.network, name), Draw(racks.cables), seconds=1.2, fills=True)

    def network_copy(self) -> None:
        theme, server, copy = self.theme, self.model.server, self.data.across_cluster
        way = self.racks.way(copy.paths[0])
        terms = [(printed(server.nic_rate), "per_card"), ("÷ 8", "bits")]
        total = self._new_sum(terms, server.nic_bandwidth, theme.link, "between_servers")
        self.play(Draw(layer(line(way, theme.text, 4), IN_FLIGHT)), total, seconds=1.5)
        self.play(Flow([way], theme.link, radius=9), seconds=3, fills=True)

    def reach(self) -> None:
        theme, reaches = self.theme, self.data.reaches
        self.die = Die(_CENTERED, self.gpu, theme)
        self.unstretch = _stretching(self.die.chip, _FED_CHIP)
        self.unstretch(0)
        scale = (CONTENT.height - len(reaches) * _ROW_ROOM) / sum(each.bandwidth.value for each in reaches)
        girths = [scale * each.bandwidth.value for each in reaches]
        self.play(Vanish(self.picture()), self.note("to_scale"), seconds=0.5)
        self.play(Appear(self.die.chip), seconds=0.5)
        self.pipes, arrivals = [], []
        for each, girth, row in zip(
            reaches, girths, CONTENT.rows([g + _ROW_ROOM for g in girths]), strict=True
        ):
            y, left = row.center[1] + 6, row.left + _ICON_WIDTH
            self.pipes.append(Band([(left, y), (_FED_CHIP.left, y)], girth, theme))
            above = y - girth / 2 - 28
            words = [
                self.label(each.place, theme.text).at((left + 24, above), "left"),
                Label(printed(each.bandwidth), theme.link, LARGE + 4, "bold").at(
                    (_FED_CHIP.left - 24, above), "right"
                ),
            ]
            icon = self._source(each.place, Box.around((left - _ICON_WIDTH / 2, y), _ICON_WIDTH, 90), girth)
            arrivals.append(Together(Appear(icon, words), Grow(self.pipes[-1], origin=(left, y))))
        self.play(InTurn(*arrivals), seconds=2.5, fills=True)
        self.play(*(pipe.flow() for pipe in self.pipes), seconds=2.5, fills=True)

    def stay_close(self) -> None:
        named = InTurn(*(Pulse(pipe, self.theme.tint(self.theme.link, 0.7)) for pipe in self.pipes))
        widest, theme = box_of(self.pipes[0]), self.theme
        ratio = Readout((0, 0), self.word("fall"), self.word("the_network"), theme.link, theme.text, 84)
        plate = layer(panel(box_of(center_on(ratio, widest.center)).inset(-28, -20), theme), IN_FLIGHT + 0.5)
        told = Schedule((0.3, 0.4, Appear(plate, ratio))) if widest.holds(box_of(plate)) else Motion()
        self.play(named, told, *(pipe.flow() for pipe in self.pipes), seconds=5, fills=True)

    def inside(self) -> None:
        die = self.die
        self.play(Vanish(self.picture(but=die.chip)), self.note("schematic"), seconds=0.6)
        self.play(Process(self.unstretch, ease), seconds=1.8)
        layer(die.package, BEHIND)
        self.play(Appear(die.package, die.memory), seconds=0.6)
        self.play(
            self._work(die), Flow(die.memory_routes(), self.theme.link, radius=6), seconds=3, fills=True
        )

    def _calm_board(self) -> Motion:
        board = self.board
        frames = [icon[0] for icon in board.icons.values()]
        return Together(
            Dim(board.bundles.values(), level=1),
            Recolor(board.bundles.values(), stroke=quiet(self.theme)),
            Recolor(frames, stroke=self.theme.idle),
        )

    def _source(self, place: str, box: Box, girth: float) -> VGroup:
        theme = self.theme
        if place == "neighbor":
            return self.miniatures.at(box)
        if place == "cluster":
            return rack_server(box, theme)
        if place == "host":
            return VGroup(*(memory_module(row, theme) for row in box.inset(0, 6).rows(2, 6)))
        tall = Box.around(box.center, box.width, max(girth + 20, box.height))
        stacks = tall.inset(12).packed(int(self.gpu.memory.stacks), 8, 2.5)
        return VGroup(panel(tall, theme, theme.off_chip), rects(stacks, theme.tint(theme.off_chip, 0.6)))
