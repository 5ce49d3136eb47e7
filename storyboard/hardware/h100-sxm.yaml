# A `source:` covers the figures beside and below it, and names an entry of common/sources.yaml.
# Figures that all cards share are in common/base.yaml. `gpulecture calc gpu` lists the names.
format: 1

gpu:
  source: hopper-in-depth
  name: H100 SXM
  short_name: H100
  architecture: Hopper
  compute_capability: "9.0"
  sms: 132
  gpcs: 8
  clock: {value: 1980 MHz, source: h100-whitepaper}
  tensor_clock: {value: 1830 MHz, source: h100-whitepaper}
  l2: 50 MB
  l2_bandwidth: {value: 7.6 TB/s, source: h100-measurements, note: For reads.}
  power: 700 W
  die: {sms: 144, gpcs: 8, l2: 60 MB, area: 814 mm², transistors: 80 billion}
  sm:
    partitions: {value: 4, source: h100-whitepaper}
    fp32_lanes: 128
    tensor_cores: 4
    l1_and_shared: 256 KB
    shared_memory: 228 KB
    max_warps: 64
    max_blocks: 32
  tensor_core:  # the dense peaks, divided by the tensor cores and their clock
    source: h100-whitepaper
    tf32: {value: 512 FLOP, kind: derived}
    fp16: {value: 1024 FLOP, kind: derived}
    bf16: {value: 1024 FLOP, kind: derived}
    fp8: {value: 2048 FLOP, kind: derived}
  memory:
    kind: HBM3
    stacks: 5
    sites: 6
    wires_per_stack: 1024
    pin_rate: {value: 5.238 Gbit/s, source: h100-whitepaper, note: Two bits a cycle at 2619 MHz.}
    stack_capacity: 16 GB
    dies_per_stack: {value: 8, source: unverified}
  latency: {source: h100-measurements, fma: 4, shared: 23, l1: 32, l2: 284, memory: 685}
  pcie: {generation: 5, lane_rate: {value: 32 Gbit/s, source: public-notes}}
  nvlink: {generation: 4, links: 18, link_bandwidth: 25 GB/s}

server:
  source: dgx-h100
  name: DGX H100
  gpus: 8
  switches: 4
  cpus: 2
  ram: {value: 2 TB, source: dgx-h100-memory}
  nics: 8
  nic_rate: 400 Gbit/s
  ssd: {capacity: 3.84 TB}
