# yaml-language-server: $schema=../schema/storyboard.json
id: pcie
title: PCIe, wire by wire
scene: pcie
beats:
  - say: Up close, bits travel in single file on a pair of wires. One mirrors the other, to cancel noise, and they carry ${gpu.pcie.lane_rate}.
    show: wire_pair
  - say: A second pair runs the other way. Together they make a PCIe lane, no relation to the lanes that do arithmetic.
    show: lane
  - say: Of every ${gpu.pcie.coded_bits} bits, ${scene.marker_bits} only mark where the group begins. In bytes, that leaves ${gpu.pcie.lane_bandwidth}.
    show: coding
  - say: A GPU gets ${plural(gpu.pcie.lanes, "lane")} side by side, and deals its bytes across them, for ${gpu.pcie.bandwidth} each way.
    show: widen
  - say: Each generation packs twice the bits into the same wires. The ${gpu.short_name} uses generation ${gpu.pcie.generation}.
    show: generations
    claim: pcie.gen5.lane_rate == 2 * pcie.gen4.lane_rate == 4 * pcie.gen3.lane_rate
  - say: Now set it beside the GPU's own ${"stacked memory, called HBM" if gpu.has_hbm else "memory chips"}. To match that, you would need ${scene.links_to_match | 2 digits} of these links.
    show: beside_memory
  - say: We can live with that, as long as our data fits on the GPU.
    show: both_run
