# yaml-language-server: $schema=../schema/storyboard.json
id: nvlink
title: When one GPU is not enough
scene: nvlink
beats:
  - say: Our plan was to copy data in once, and keep it in the GPU's ${gpu.memory.capacity} of memory.
    show: capacity
  - say: Now try a language model with ${scene.weights} weights, the numbers it has learned. At ${scene.weight_size | B, number} bytes each, that's ${scene.model_bytes}.
    show: big_model
  - say: Load it, and the memory fills up long before we're done.
    show: overflow
    claim: scene.memories_needed > 1.1
  - say: So we add a second GPU, and give each one half of the weights.
    show: split
    claim: scene.memories_needed <= 2
  - say: The model works in layers. Each GPU computes half of a layer's result, and needs the other half before it can go on.
    show: exchange
  - say: They could talk over PCIe, out of one card, through the host, and into the other.
    show: pcie
  - say: Sending ${scene.payload} that way takes ${scene.over_pcie.time | 2 digits}, and any work that needs it has to wait.
    show: pcie_copy
  - say: So ${"NVIDIA adds" if gpu.has_nvlink else "data-centre GPUs add"} wires that skip the host. With ${plural(scene.direct.links, "link")} side by side, they carry ${scene.direct.bandwidth}. This is NVLink.
    show: links
  - say: Race the same copy down both, and NVLink is done in ${scene.over_nvlink.time | 2 digits}, ${times_as(scene.speedup, "fast")}.
    show: race
  - say: A data sheet will say ${scene.direct.bandwidth * 2}, which adds the two directions together. One copy only ever gets half of that.
    show: both_ways
  - say: The ${gpu.short_name} has no NVLink, though. It makes do with PCIe, so its programs must trade as little as they can.
    show: no_links
    when: not gpu.has_nvlink
  - say: Bigger models need more than a pair. This server holds ${server.gpus} GPUs. How should we connect them?
    show: server
  - say: Wire each straight to the other ${server.gpus - 1}, and its links are spread thin. Any one pair gets just ${plural(scene.links_per_peer, "link")}.
    show: mesh
    when: scene.mesh_is_possible
  - say: So the links go to ${plural(server.switches, "switch", "switches")} instead, chips that pass data from any link to any other.
    show: hubs
    when: server.has_switches
  - say: Now a GPU can aim all of its links at one partner, whichever it likes, and get the full ${scene.across_server.bandwidth}.
    show: any_pair
    when: server.has_switches
  - say: And they can all talk at once, so a model can spread over ${server.gpu_memory}.
    show: all_at_once
    when: server.has_switches
  - say: ${"On this card, NVLink is a bridge that joins just two. Beyond its partner" if gpu.has_nvlink else "With no direct wires"}, each GPU has only its PCIe lanes, and those lead to the host.
    show: hubs
    when: not server.has_switches
  - say: So from the first GPU to the last, data moves at ${scene.across_server.bandwidth}.
    show: any_pair
    when: not server.has_switches
  - say: Together they hold ${server.gpu_memory}, but it pays to cut a model where the least data has to cross.
    show: all_at_once
    when: not server.has_switches
  - say: Training the largest models takes many servers, so network cards join them into a cluster.
    show: cluster
  - say: Networks are rated in bits. In bytes, one of these cards carries ${server.nic_bandwidth}.
    show: network_copy
  - say: Here is each place a GPU can get data from, with every link drawn as wide as it is fast.
    show: reach
  - say: From its own memory out to another server, bandwidth falls by a factor of ${gpu.memory.bandwidth / scene.across_cluster.bandwidth | 2 digits}. So whatever talks the most belongs closest together.
    show: stay_close
    claim: gpu.memory.bandwidth > scene.across_cluster.bandwidth
  - say: The same rule holds inside the chip, and that's where we go next.
    show: inside
