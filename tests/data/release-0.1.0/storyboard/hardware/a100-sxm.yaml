format: 1

gpu:
  source: hopper-in-depth  # its tables set the A100 beside the H100
  name: A100 SXM
  short_name: A100
  architecture: Ampere
  compute_capability: "8.0"
  sms: 108
  gpcs: {value: 7, source: a100-whitepaper}
  clock: 1410 MHz
  tensor_clock: 1410 MHz
  l2: 40 MB
  l2_bandwidth: {value: 4 TB/s, source: illustrative}
  power: 400 W
  die:
    sms: {value: 128, source: a100-whitepaper}
    gpcs: {value: 8, source: a100-whitepaper}
    l2: {value: 48 MB, source: unverified}
    area: 826 mm²
    transistors: 54.2 billion
  sm:
    partitions: {value: 4, source: unverified}
    fp32_lanes: 64
    tensor_cores: 4
    l1_and_shared: {value: 192 KB, source: cuda-guides}
    shared_memory: 164 KB
    max_warps: 64
    max_blocks: 32
  tensor_core:  # the dense peaks, divided by the tensor cores and their clock
    tf32: {value: 256 FLOP, kind: derived}
    fp16: {value: 512 FLOP, kind: derived}
    bf16: {value: 512 FLOP, kind: derived}
    fp8: 0 FLOP
  memory:  # the 80 GB card
    source: datasheet
    kind: HBM2e
    stacks: {value: 5, source: a100-whitepaper, note: Stated for the 40 GB card.}
    sites: {value: 6, source: unverified}
    wires_per_stack: {value: 1024, source: hopper-in-depth}
    pin_rate: {value: 3.186 Gbit/s, kind: derived, note: "From the published 2,039 GB/s."}
    stack_capacity: {value: 16 GB, kind: derived, note: 80 GB over five stacks.}
    dies_per_stack: {value: 8, source: unverified}
  pcie: {generation: 4, lane_rate: {value: 16 Gbit/s, source: public-notes}}
  nvlink: {generation: 3, links: 12, link_bandwidth: 25 GB/s}

server:
  source: unverified
  name: DGX A100
  gpus: 8
  switches: 6
  cpus: 2
  ram: 2 TB
  nics: 8
  nic_rate: 200 Gbit/s
