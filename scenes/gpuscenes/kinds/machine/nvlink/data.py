"""A model too big for one GPU, and what it costs to reach the others."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from pydantic import Field

from gpumodel.figure import Figure
from gpumodel.hardware.links import Nvlink
from gpumodel.kernels.arguments import element_bytes
from gpumodel.simulators.topology import Device, Link, Topology, Transfer, topology
from gpuscenes.kind import Between, Parameters, SceneData, SceneKind, Step

_FIRST = Device("gpu")


class NvlinkParameters(Parameters):
    model_size: float = Field(1.63, ge=1.2, le=1.9, description="The model's size, in memories of one GPU")
    payload: Annotated[Figure, Between("1 MB", "20 GB")] = Field(
        Figure.parse("1 GB"), description="What one GPU sends to another"
    )
    servers: int = Field(4, ge=2, le=6, description="Servers in the cluster")


@dataclass(frozen=True)
class Reach:
    """What a GPU can get from one place: `memory`, `neighbor`, `host` or `cluster`."""

    place: str
    bandwidth: Figure


class NvlinkData(SceneData[NvlinkParameters]):
    @property
    def weight_size(self) -> Figure:
        """The size of one BF16 weight."""
        return element_bytes("bf16")

    @property
    def weights(self) -> Figure:
        """Weights in `model_size` times one GPU's memory, rounded to two digits as models' sizes are."""
        exact = self._model.gpu.memory.capacity * self.parameters.model_size / self.weight_size
        return Figure.of(float(f"{exact.value:.2g}"))

    @property
    def model_bytes(self) -> Figure:
        """The size of all the weights."""
        return (self.weights * self.weight_size).written("decimal")

    @property
    def memories_needed(self) -> Figure:
        """How many times the model would fill one GPU's memory."""
        return self.model_bytes / self._model.gpu.memory.capacity

    @property
    def direct(self) -> Nvlink:
        """The card's NVLink or, where it has none, a data-centre GPU's."""
        return self._model.gpu.nvlink if self._model.gpu.has_nvlink else self._model.nvlink.gen4

    @cached_property
    def over_pcie(self) -> Transfer:
        """The payload, copied between two GPUs over PCIe."""
        return self._cluster.transfer(_FIRST, Device("gpu", 1), self.parameters.payload, nvlink=False)

    @cached_property
    def over_nvlink(self) -> Transfer:
        """The payload, copied between two GPUs over NVLink."""
        if self._model.gpu.has_nvlink:
            return self._copy(_FIRST, Device("gpu", 1))
        return Transfer((), self.parameters.payload, self.direct.bandwidth)

    @property
    def speedup(self) -> Figure:
        """The copy's time over PCIe, divided by its time over NVLink."""
        return self.over_pcie.time / self.over_nvlink.time

    @property
    def links_per_peer(self) -> Figure:
        """NVLink links between two GPUs, if every pair were wired directly."""
        return (self._model.gpu.nvlink.links / (self._model.server.gpus - 1)).rounded("floor")

    @property
    def network_cards(self) -> Figure:
        """The network cards in one server."""
        return self._model.server.nics

    @property
    def mesh_is_possible(self) -> bool:
        """Whether each GPU has links enough to be wired straight to every other."""
        server = self._model.server
        return server.has_switches and server.gpus > 2 and self.links_per_peer > 0

    @cached_property
    def board_links(self) -> tuple[Link, ...]:
        """The links by which one server's GPUs reach each other."""
        hubs = ("switch",) if self._model.server.has_switches else ("cpu", "gpu")
        links = topology(self._model).links
        return tuple(link for link in links if link.ends[0].kind == "gpu" and link.ends[1].kind in hubs)

    @cached_property
    def across_server(self) -> Transfer:
        """The payload, copied from a server's first GPU to its last."""
        return self._copy(_FIRST, self._last)

    @cached_property
    def across_cluster(self) -> Transfer:
        """The payload, copied from the first server to the last."""
        return self._copy(self._last, Device("gpu", 0, self.parameters.servers - 1))

    @cached_property
    def reaches(self) -> tuple[Reach, ...]:
        """The bandwidth into one GPU from each place that can feed it."""
        sources = {"memory": Device("memory"), "neighbor": Device("gpu", 1), "host": Device("ram")}
        if not self._model.gpu.has_nvlink:
            del sources["neighbor"]
        near = [Reach(place, self._copy(source, _FIRST).bandwidth) for place, source in sources.items()]
        return *near, Reach("cluster", self.across_cluster.bandwidth)

    @cached_property
    def _cluster(self) -> Topology:
        return topology(self._model, self.parameters.servers)

    @property
    def _last(self) -> Device:
        return Device("gpu", int(self._model.server.gpus) - 1)

    def _copy(self, source: Device, target: Device) -> Transfer:
        return self._cluster.transfer(source, target, self.parameters.payload)


_RETIRED = (
    "stacks", "bytes_each", "holds", "pcie_sum", "gpus", "links", "links_each", "lanes",
    "lanes_each", "servers", "gpus_each", "per_card", "bits",
)  # fmt: skip

KIND = SceneKind(
    "A model is split over two GPUs, which talk by PCIe and NVLink; then a server, a cluster, and back.",
    NvlinkParameters,
    NvlinkData,
    steps=(
        Step("one_gpu", "A GPU at work, fed by its memory."),
        Step("capacity", "The memory's stacks add up to its capacity."),
        Step("big_model", "A model's weights pile up beside the GPU, with their size."),
        Step("overflow", "The weights fill the memory, and some are left over."),
        Step("split", "A second GPU takes half."),
        Step("layers", "A small model runs between them, layer by layer."),
        Step("exchange", "Each GPU works out half of a layer's result and sends it to the other."),
        Step("pcie", "PCIe joins the two by way of the CPU."),
        Step("pcie_copy", "The payload crosses PCIe against the clock."),
        Step("links", "NVLink's links join the two directly, to the same scale."),
        Step("race", "The payload takes both ways at once."),
        Step("both_ways", "Traffic runs both ways on NVLink, and the two rates are summed.", aside=True),
        Step("no_links", "The links go, as this card has none.", only_when="not gpu.has_nvlink"),
        Step("server", "The pair become two of a server's GPUs."),
        Step("mesh", "Wiring every pair leaves few links for each.", True, "scene.mesh_is_possible"),
        Step("hubs", "Each GPU's links go to the switches, or else to the CPU."),
        Step("any_pair", "The first GPU sends to the last."),
        Step("all_at_once", "Every GPU talks at once, and their memories are summed.", aside=True),
        Step("cluster", "The server becomes one of several on a network."),
        Step("network_copy", "A copy crosses the network."),
        Step("reach", "Each place feeds the GPU through a pipe as wide as its bandwidth."),
        Step("stay_close", "The pipes run, the nearest place first.", aside=True),
        Step("inside", "All but the GPU falls away, and its SMs work."),
    ),
    labels={
        "schematic": "schematic",
        "to_scale": "link widths in proportion",
        "borrowed": "NVLink as on a data-centre GPU",
        "even_split": "schematic · split of links illustrative",
        "name": "${gpu.name}",
        "memory_kind": "${gpu.memory.kind}",
        "stack_capacity": "${gpu.memory.stack_capacity}",
        "of_memory": "of memory",
        "memory_sum": "${gpu.memory.stacks} × ${gpu.memory.stack_capacity}",
        "weights": "of weights",
        "model_sum": "${scene.weights} × ${scene.weight_size}",
        "model": "the model",
        "full": "full",
        "left_over": "does not fit",
        "half": "half the weights",
        "each": "on each GPU",
        "card": "network card",
        "result": "layer ${layer}",
        "owner": "GPU ${gpu_number}",
        "swap": "swapped after every layer",
        "copy_sum": "${scene.payload} ÷ ${rate}",
        "cpu": "CPU",
        "pcie": "PCIe",
        "pcie_rate": "PCIe · ${scene.over_pcie.bandwidth}",
        "nvlink": "NVLink",
        "link_rate": "each way",
        "link_sum": "${scene.direct.links} × ${scene.direct.link_bandwidth}",
        "summed_rate": "both ways, summed",
        "no_links": "no NVLink on this card",
        "payload": "sending ${scene.payload}",
        "speedup": "${scene.speedup | 2 digits}×",
        "as_fast": "as fast",
        "speedup_sum": "${scene.direct.bandwidth} ÷ ${scene.over_pcie.bandwidth}",
        "one_server": "GPUs in one server",
        "switch": "switch",
        "per_pair": "${agree(scene.links_per_peer, 'link', 'links')} for each pair",
        "end_to_end": "first GPU to last",
        "server_sum": "${server.gpus} × ${gpu.memory.capacity}",
        "network": "network",
        "between_servers": "per network card",
        "fall": "${gpu.memory.bandwidth / scene.across_cluster.bandwidth | 2 digits}×",
        "the_network": "memory's lead over the network",
        "memory": "its own memory",
        "neighbor": "another GPU, by NVLink",
        "host": "the CPU's RAM, by PCIe",
        "cluster": "another server, by network",
    },
    retired_labels=_RETIRED,
    things={
        "pair": "The two GPUs",
        "board": "One server",
        "pipes": "The links that feed a GPU, in proportion",
    },
)
