# yaml-language-server: $schema=../schema/storyboard.json
id: nvlink
title: When one GPU is not enough
scene: nvlink
beats:
  - say: Welcome. This is NVIDIA's ${gpu.short_name}. We're going to follow data into it, from the wires outside to the arithmetic at its heart.
    show: one_gpu
  - say: It works on numbers kept in its own memory, these blue ${gpu.memory.device}s, which hold ${gpu.memory.capacity}.
    show: capacity
  - say: Now take a language model with ${scene.weights} weights, the numbers it has learned. That's ${scene.model_bytes}.
    show: big_model
  - say: Load it, and the memory fills up long before we're done.
    show: overflow
    claim: scene.memories_needed > 1.1
  - say: So we add a second GPU, and give each one half of the weights.
    show: split
    claim: scene.memories_needed <= 2
  - say: But now each computes only part of every step, and they must keep trading results. How do those get across?
    show: exchange
  - say: The ordinary way is PCIe, the link that plugs any card into a computer. It carries ${gpu.pcie.bandwidth}.
    show: pcie
  - say: Sending ${scene.payload} takes ${scene.over_pcie.time | 2 digits}, and any work that needs it has to wait.
    show: pcie_copy
  - say: So NVIDIA adds NVLink, wires just for GPUs. With ${plural(scene.direct.links, "link")} side by side, it carries ${scene.direct.bandwidth} each way.
    show: links
    when: gpu.has_nvlink
  - say: Data-centre GPUs add NVLink, wires just for GPUs. With ${plural(scene.direct.links, "link")} side by side, it carries ${scene.direct.bandwidth} each way.
    show: links
    when: not gpu.has_nvlink
  - say: Race the same copy down both, and NVLink is done in ${scene.over_nvlink.time | 2 digits}, ${times_as(scene.speedup, "fast")}.
    show: race
  - say: The ${gpu.short_name} has no NVLink, though. It makes do with PCIe, so its programs must trade as little as they can.
    show: no_links
    when: not gpu.has_nvlink
  - say: Bigger models need more than a pair. This server holds ${server.gpus} GPUs.
    show: server
  - say: Each spreads its links over ${plural(server.switches, "switch", "switches")}, chips that pass data from any link to any other.
    show: hubs
    when: server.has_switches
  - say: So any GPU can reach any other at NVLink's full speed.
    show: any_pair
    when: server.has_switches
  - say: ${"NVLink joins them only in pairs. Beyond that, they" if gpu.has_nvlink else "They"} all meet through PCIe, at the main processor, the CPU.
    show: hubs
    when: not server.has_switches
  - say: From the first to the last, data moves at ${scene.across_server.bandwidth}.
    show: any_pair
    when: not server.has_switches
  - say: The largest models outgrow even that, so a network joins many servers into a cluster.
    show: cluster
  - say: Out here, data has to squeeze through a network card, at ${server.nic_bandwidth}.
    show: network_copy
  - say: Draw each link as wide as it is fast, and a rule appears that holds all through this tour. The farther away data is, the slower it comes.
    show: reach
    claim:
      - gpu.memory.bandwidth > gpu.pcie.bandwidth >= scene.across_cluster.bandwidth
      - not gpu.has_nvlink or gpu.memory.bandwidth > gpu.nvlink.bandwidth > gpu.pcie.bandwidth
  - say: And every one of these links ends at the same place, this grid of small processors, where the arithmetic gets done.
    show: inside
