"""A model outgrows one GPU; from two GPUs out to a cluster, and back to one."""

from gpuscenes.diagrams.devices import Miniatures
from gpuscenes.diagrams.die import Die
from gpuscenes.diagrams.lit_die import CENTERED
from gpuscenes.kinds.machine.nvlink.data import NvlinkData
from gpuscenes.kinds.machine.nvlink.layers import Layers
from gpuscenes.kinds.machine.nvlink.pair import GAP, Pair
from gpuscenes.kinds.machine.nvlink.routes import Reach, Routes
from gpuscenes.kinds.machine.nvlink.server import Server
from gpuscenes.kit import (
    Appear,
    Become,
    Draw,
    Flow,
    Grow,
    InTurn,
    Morph,
    Pulse,
    Recolor,
    Schedule,
    Stage,
    Stagger,
    Vanish,
    view,
)


class Drawing(Stage[NvlinkData]):
    @view
    def pair(self) -> Pair:
        return Pair(self)

    @view
    def network(self) -> Layers:
        return Layers(self)

    @view
    def routes(self) -> Routes:
        return Routes(self)

    @view
    def miniatures(self) -> Miniatures:
        return Miniatures(Die(CENTERED, self.gpu, self.theme), self.theme)

    @view
    def servers(self) -> Server:
        return Server(self, self.miniatures)

    @view
    def feeds(self) -> Reach:
        return Reach(self, self.miniatures)

    def one_gpu(self) -> None:
        pair, die = self.pair, self.pair.chip
        self.cut_to(die, fill=0.97)
        self.play(self.carry_on(chip=die), self.hero.show(self.word("name")), self.note("schematic"))
        feeding = Flow(
            [route[:3] for route in die.memory_routes()], self.theme.link, speed=130, spacing=22, radius=3
        )
        self.play(InTurn(pair.work(), pair.work()), feeding, seconds=4, fills=True)

    def capacity(self) -> None:
        pair, blue = self.pair, self.theme.off_chip
        total = self.hero.show(
            self.gpu.memory.capacity, self.word("of_memory"), blue, working=self.word("memory_sum")
        )
        self.play(self.spotlight(pair.chip.memory), Appear(self.passing(pair.stack_names)), total)
        self.play(
            Stagger(Pulse(stack, stroke=self.theme.text) for stack in pair.chip.stacks), seconds=2, fills=True
        )

    def big_model(self) -> None:
        pair, blue = self.pair, self.theme.off_chip
        self.play(self.look_at(pair.chip, pair.slabs, pair.model_name), seconds=1.2)
        piling = Stagger((Appear(slab, offset=(0, -14)) for slab in reversed(pair.slabs)), span=0.2)
        total = self.hero.count(
            0, self.data.model_bytes, self.word("weights"), blue, working=self.word("model_sum")
        )
        self.play(piling, Appear(pair.model_name), total, seconds=4, fills=True)

    def overflow(self) -> None:
        pair = self.pair
        self.play(Appear(pair.levels[0]), Vanish(pair.model_name), seconds=0.3)
        self.play(pair.load(), seconds=3, fills=True)
        self.play(Appear(self.passing(pair.left_over())), seconds=0.7)

    def split(self) -> None:
        pair = self.pair
        self.play(
            self.look_at(pair.dies, pair.halves, most=0.99), Appear(pair.dies[1], pair.levels[1]), seconds=1.2
        )
        self.play(pair.share_out(), seconds=2, fills=True)
        half = self.hero.show(self.data.model_bytes / 2, self.word("each"), self.theme.off_chip, at=GAP)
        self.play(Appear(pair.halves), half, seconds=0.5)

    def layers(self) -> None:
        network = self.network
        self.play(self.focus(GAP, fill=0.92), Vanish(self.pair.halves), Appear(network), seconds=1.3)
        self.play(network.work_out(0), seconds=0.4)
        for number in range(1, len(network.numbers)):
            arriving = Schedule((0, 1, network.pass_on(number - 1)), (0.6, 1, network.work_out(number)))
            self.play(arriving, fills=True)

    def exchange(self) -> None:
        network, pair = self.network, self.pair
        self.play(network.cut(), self.look_at(GAP, fill=0.8), seconds=2)
        self.passing(network)
        self.play(network.work_out(0), pair.work(0), pair.work(1), fills=True)
        self.play(
            Recolor(network.crossing, stroke=self.theme.link),
            self.term("swap", GAP, self.theme.link, "below", stays=False),
        )
        for number in range(1, len(network.numbers)):
            self.play(network.pass_on(number - 1, swapping=True), seconds=1.2, fills=True)
            self.play(network.work_out(number), pair.work(0), pair.work(1), seconds=0.6)

    def pcie(self) -> None:
        routes = self.routes
        self.play(
            self.look_at(self.pair.dies, routes.cpu, most=0.99),
            Appear(routes.cpu),
            self.note("to_scale"),
            seconds=0.6,
        )
        self.play(Stagger(map(Draw, routes.pcie), span=0.5), Appear(routes.pcie_name), seconds=1.5)
        self.play(self.passing(routes.packets(direct=False)).run(), seconds=3, fills=True)

    def pcie_copy(self) -> None:
        routes, dies = self.routes, self.pair.dies
        waiting = Pulse([die.sms for die in dies], self.theme.tint(self.theme.waste, 0.5))
        told = self.hero.show(
            self.data.over_pcie.time,
            self.word("payload"),
            digits=2,
            working=self.word("copy_sum", rate=self.data.over_pcie.bandwidth),
        )
        self.play(self.pull_back(), seconds=0.6)
        self.play(routes.clocks.grow(0), routes.by_pcie(), waiting, seconds=4, fills=True)
        self.play(told)

    def links(self) -> None:
        routes, rate = self.routes, self.data.direct.bandwidth
        note = self.note("to_scale" if self.gpu.has_nvlink else "borrowed")
        self.play(self.focus(routes.nvlinks, routes.nvlink_name, most=1.7), note, seconds=1.2)
        self.play(
            Stagger(map(Draw, routes.nvlinks), span=0.3), Appear(routes.nvlink_name), seconds=2, fills=True
        )
        told = self.hero.show(rate, self.word("link_rate"), self.theme.link, working=self.word("link_sum"))
        self.play(self.passing(routes.packets(direct=True)).run(), told, seconds=3, fills=True)

    def race(self) -> None:
        self.play(self.pull_back())
        self.play(self.routes.race(), seconds=4, fills=True)
        told = self.hero.show(
            self.word("speedup"), self.word("as_fast"), self.theme.link, working=self.word("speedup_sum")
        )
        self.play(self.spotlight(self.routes), told, seconds=0.8)

    def both_ways(self) -> None:
        routes, summed = self.routes, self.data.direct.bandwidth * 2
        self.play(self.focus(routes.nvlinks, routes.nvlink_name, most=1.7))
        told = self.hero.show(summed, self.word("summed_rate"))
        self.play(routes.by_nvlink(), routes.by_nvlink(back=True), told, seconds=4, fills=True)

    def no_links(self) -> None:
        routes = self.routes
        borrowed = routes.nvlink_name, routes.clocks.bars[1]
        self.play(
            self.pull_back(), Stagger(map(Vanish, routes.nvlinks)), Vanish(borrowed), self.note("schematic")
        )
        self.play(self.term("no_links", routes.cpu, self.theme.waste, "above"))
        self.play(routes.clocks.grow(0), routes.by_pcie(), seconds=3, fills=True)

    def server(self) -> None:
        icons, pair = self.servers.icons, self.pair
        self.play(Vanish(self.picture(but=pair.dies)), self.pull_back(), self.note("schematic"), seconds=0.6)
        self.play(
            *map(Become, pair.dies, icons),
            Vanish(pair.dies[len(icons) :]),
            Appear(self.servers.board.frame),
            seconds=1.4,
        )
        count = self.hero.show(self.model.server.gpus, self.word("one_server"), self.theme.lanes)
        self.play(Stagger(map(Grow, icons[2:])), count, seconds=2, fills=True)

    def mesh(self) -> None:
        wires = self.passing(self.servers.mesh)
        self.play(Stagger(map(Draw, wires), span=0.3), seconds=3, fills=True)
        told = self.hero.show(self.data.links_per_peer, self.word("per_pair"), self.theme.link)
        self.play(Flow(wires[-1].ways, self.theme.text, radius=6), told, seconds=2, fills=True)

    def hubs(self) -> None:
        servers, (first, others) = self.servers, self.servers.wiring
        note = self.note("even_split" if self.model.server.has_switches else "schematic")
        self.play(Appear(servers.board.chips.values(), servers.hub_names), note, seconds=0.8)
        self.play(Stagger(map(Draw, first)), seconds=2, fills=True)
        self.play(Stagger(map(Draw, others), span=0.2), seconds=2, fills=True)

    def any_pair(self) -> None:
        ends, used, traffic = self.servers.first_to_last()
        told = self.hero.show(self.data.across_server.bandwidth, self.word("end_to_end"), self.theme.link)
        self.play(self.spotlight(ends, used), Recolor(used, stroke=self.theme.link), told)
        self.play(traffic, seconds=4, fills=True)

    def all_at_once(self) -> None:
        memory, blue = self.model.server.gpu_memory, self.theme.off_chip
        self.play(
            self.pull_back(),
            self.hero.show(memory, self.word("of_memory"), blue, working=self.word("server_sum")),
        )
        self.play(self.servers.all_talk(), seconds=4, fills=True)

    def cluster(self) -> None:
        servers, racks = self.servers, self.servers.racks
        self.play(self.pull_back(), Vanish(servers.hub_names), self.note("schematic"), seconds=0.5)
        self.play(Morph(servers.board, racks.boards[0]), seconds=2)
        self.play(Stagger(map(Appear, racks.boards[1:]), span=0.6), fills=True)
        self.play(
            Appear(racks.cards, racks.network, servers.network_name),
            Draw(racks.cables),
            seconds=1.2,
            fills=True,
        )

    def network_copy(self) -> None:
        racks, (way, traffic) = self.servers.racks, self.servers.across_network()
        told = self.hero.show(self.model.server.nic_bandwidth, self.word("between_servers"), self.theme.link)
        gpus, cards = self.servers.crossing
        self.play(self.focus(gpus, cards, keep=racks.network), told, seconds=1.4)
        self.play(Draw(way), self.term("card", cards[0], self.theme.link, "right", "left"))
        self.play(traffic, seconds=3, fills=True)

    def reach(self) -> None:
        feeds = self.feeds
        self.switch_to(feeds)
        self.play(Appear(feeds.chip), self.note("to_scale"), seconds=0.5)
        self.play(InTurn(*map(feeds.connect, reversed(range(len(feeds.pipes))))), seconds=3, fills=True)
        self.play(feeds.run(), seconds=3, fills=True)

    def stay_close(self) -> None:
        feeds = self.feeds
        ends = (
            feeds.chip,
            feeds.pipes[0],
            feeds.pipes[-1],
            feeds.sources[0],
            feeds.sources[-1],
            feeds.packets[0],
            feeds.packets[-1],
        )
        self.play(
            self.spotlight(ends), self.hero.show(self.word("fall"), self.word("the_network"), self.theme.link)
        )
        self.play(feeds.run(), seconds=4, fills=True)

    def inside(self) -> None:
        die = Die(CENTERED, self.gpu, self.theme)
        self.play(Vanish(self.picture(but=self.feeds.chip)), self.note("schematic"), seconds=0.6)
        self.play(Become(self.feeds.chip, die), seconds=1.6)
        work = Stagger(Pulse(sms, self.theme.lanes) for sms in die.sms_by_gpc)
        self.play(work, Flow(die.memory_routes(), self.theme.link, radius=6), seconds=3, fills=True)
