format: 1

gpu:
  source: ada-whitepaper
  name: RTX 4090
  short_name: RTX 4090
  architecture: Ada Lovelace
  compute_capability: "8.9"
  sms: 128
  gpcs: {value: 11, source: public-notes}
  clock: 2520 MHz
  tensor_clock: 2520 MHz
  l2: 72 MB
  l2_bandwidth: {value: 5 TB/s, source: illustrative}
  power: 450 W
  die: {sms: 144, gpcs: 12, l2: 96 MB, area: 608.5 mm², transistors: 76.3 billion}
  sm:
    partitions: 4
    fp32_lanes: 128
    tensor_cores: 4
    l1_and_shared: 128 KB
    shared_memory: {value: 100 KB, source: cuda-guides}
    max_warps: {value: 48, source: cuda-guides}
    max_blocks: {value: 24, source: cuda-guides}
  tensor_core:  # the dense peaks, divided by the tensor cores and their clock
    tf32: {value: 64 FLOP, kind: derived}
    fp16: {value: 128 FLOP, kind: derived, note: Accumulating in FP16 doubles it.}
    bf16: {value: 128 FLOP, kind: derived}
    fp8: {value: 256 FLOP, kind: derived, note: Accumulating in FP16 doubles it.}
  memory:  # for GDDR, a "stack" is one chip
    kind: GDDR6X
    stacks: 12
    sites: 12
    wires_per_stack: 32
    pin_rate: 21 Gbit/s
    stack_capacity: {value: 2 GB, kind: derived, note: 24 GB over 12 chips.}
    dies_per_stack: {value: 1, source: unverified}
    refresh: {value: 32 ms, source: illustrative}
  pcie: {generation: 4, lane_rate: {value: 16 Gbit/s, source: public-notes}}
  nvlink: {links: 0}

server:
  source: illustrative
  name: PCIe workstation
  gpus: 4
  switches: 0
  cpus: 1
  ram: 256 GB
  nics: 1
  nic_rate: 100 Gbit/s
