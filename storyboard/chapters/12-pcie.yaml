# yaml-language-server: $schema=../schema/storyboard.json
id: pcie
title: PCIe, wire by wire
scene: pcie
beats:
  - say: What sets the speed of PCIe? Up close, bits go in single file, on one pair of wires each way. That's called a PCIe lane.
    show: lane
  - say: A GPU gets ${gpu.pcie.lanes} of them side by side, for ${gpu.pcie.bandwidth | 2 digits}.
    show: widen
  - say: Its main memory is ${"made of stacked chips, called high-bandwidth memory, or HBM" if gpu.has_hbm else "a ring of chips on the same board"}. To match that, you would need ${scene.links_to_match | 2 digits} whole links.
    show: beside_memory
    claim: scene.links_to_match > 1.5
  - say: We can live with that, so long as our data fits on the GPU.
    show: both_run
