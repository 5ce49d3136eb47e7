# The B200 of an HGX board. The one in a GB200 has more memory and higher peaks.
format: 1

gpu:
  source: datasheet
  name: B200
  short_name: B200
  architecture: Blackwell
  compute_capability: "10.0"
  sms: {value: 148, source: scaling-book}
  gpcs: {value: 8, source: public-notes}
  clock: {value: 1965 MHz, source: ml-engineering, note: The device's highest clock. NVIDIA publishes none.}
  tensor_clock: {value: 1856 MHz, kind: derived, note: "From the published 2,250 TFLOP/s."}
  l2: {value: 126 MB, source: cuda-guides, note: Stated for the GB200.}
  l2_bandwidth: {value: 12 TB/s, source: illustrative}
  power: 1000 W
  die:
    chips: 2
    sms: {value: 160, source: unverified}
    gpcs: {value: 8, source: public-notes}
    l2: {value: 126 MB, source: illustrative}
    area: {value: 1600 mm², source: illustrative}
    transistors: 208 billion
  sm:
    source: blackwell-tuning
    partitions: {value: 4, source: scaling-book}
    fp32_lanes: {value: 128, source: cuda-guides}
    tensor_cores: {value: 4, source: scaling-book}
    l1_and_shared: {value: 256 KB, source: cuda-guides}
    shared_memory: 228 KB
    max_warps: 64
    max_blocks: 32
  tensor_core:  # inferred: twice an H100's
    source: scaling-book
    tf32: {value: 1024 FLOP, kind: derived, note: "It gives 1,125 TFLOP/s; NVIDIA's brief rounds that to 1,100."}
    fp16: {value: 2048 FLOP, kind: derived}
    bf16: {value: 2048 FLOP, kind: derived}
    fp8: {value: 4096 FLOP, kind: derived}
  memory:
    source: ml-engineering
    kind: HBM3e
    stacks: 8
    sites: 8
    wires_per_stack: 1024
    pin_rate:
      value: 7.51953125 Gbit/s
      source: datasheet
      kind: derived
      note: An effective rate, which gives the published 7.7 TB/s. The device reports 7,680 wires at 7.992 Gbit/s.
    stack_capacity:
      value: 22.5 GB
      source: datasheet
      kind: derived
      note: The usable part of 24 GB; the card is sold as 180 GB.
    dies_per_stack: {value: 8, kind: derived, note: Inferred from the capacity.}
  pcie: {generation: 5, lane_rate: {value: 32 Gbit/s, source: public-notes}}
  nvlink: {generation: 5, links: 18, link_bandwidth: 50 GB/s}

server:
  source: unverified
  name: DGX B200
  gpus: 8
  switches: 2
  cpus: 2
  ram: 2 TB
  nics: 8
  nic_rate: 400 Gbit/s
