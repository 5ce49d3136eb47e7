# What every card starts from. A `source:` covers the figures beside and below it.
# Rates of links are for one direction. KB, MB and GB of capacity are binary, as vendors write them.
format: 1

gpu:
  source: cuda-guides
  warp_size: {value: 32, source: hopper-in-depth}
  sector: 32 B
  cache_line: 128 B
  launch_overhead: {value: 10 µs, source: gpu-glossary, kind: illustrative, note: An order of magnitude.}
  die:
    chips: {value: 1, source: datasheet}
  sm:
    registers: 65536
    register_size: 4 B
    banks: 32
    bank_width: 4 B
    register_unit: {value: 256, source: cuda-occupancy}
    shared_unit: {value: 128 B, source: cuda-occupancy}
  block:
    max_threads: 1024
    max_registers_per_thread: 255
    default_shared_memory: 48 KB
    reserved_shared_memory: 1 KB
  memory:
    refresh: {value: 32 ms, source: unverified}
  latency: {source: illustrative, fma: 4, shared: 25, l1: 35, l2: 250, memory: 600}
  pcie: {source: public-notes, lanes: 16, payload_bits: 128, coded_bits: 130}

server:
  source: illustrative
  gpus: 8
  cpus: 2
  ram: 1 TB
  nics: 8
  nic_rate: 400 Gbit/s
  ssd:
    capacity: 3.84 TB
    bandwidth:
      value: 7.45 GB/s
      source: public-notes
      kind: illustrative
      note: The read rate of a Samsung 990 PRO, standing for the server's drive.
    latency: 50 µs

cpu:
  source: dgx-h100
  name: Xeon Platinum 8480C
  cores: 56
  clock: 2.0 GHz
  boost_clock: 3.8 GHz
  lanes_per_core: {value: 32, source: amx-recipe, note: 64 FP32 FLOP a cycle.}
  bf16_per_core: {value: 1024 FLOP, source: amx-recipe, note: One AMX operation counts as one FLOP.}
  l2: {value: 2 MB, source: public-notes, note: From a pre-release sample.}
  l3: {value: 105 MB, source: xeon-specification}
  power: {value: 350 W, source: xeon-specification}
  memory:
    latency: {value: 100 ns, source: illustrative}

dram:
  ddr5:
    source: public-notes
    name: DDR5
    device: channel
    wires: {value: 64, note: Two subchannels of 32.}
    pin_rate: {value: 4.8 Gbit/s, source: xeon-specification, note: With one module on each channel.}
    capacity: {value: 64 GB, source: dgx-h100-memory, kind: derived, note: One module; 32 of them make 2 TB.}
    dies: {value: 1, source: illustrative}
    devices: {value: 8, source: xeon-specification}
  gddr6x:
    source: ada-whitepaper
    name: GDDR6X
    device: chip
    wires: 32
    pin_rate: 21 Gbit/s
    capacity: {value: 2 GB, kind: derived, note: 24 GB over 12 chips.}
    dies: {value: 1, source: unverified}
    devices: 12
  hbm3:
    source: hbm-makers
    name: HBM3
    device: stack
    wires: 1024
    pin_rate: {value: 5.238 Gbit/s, source: h100-whitepaper, note: As an H100 SXM runs it. HBM3 allows 6.4.}
    capacity: 16 GB
    dies: 8
    devices: {value: 5, source: hopper-in-depth}

cell:
  source: illustrative
  sram:
    transistors: {value: 6, source: drepper}
    area: 0.024 µm²
  dram:
    transistors: {value: 1, source: imperial-caches}
    capacitors: {value: 1, source: imperial-caches}
    area: 0.002 µm²
    threshold: 50%
    retention: 100 ms

pcie:
  source: public-notes
  gen3: {generation: 3, lanes: 16, lane_rate: 8 Gbit/s, payload_bits: 128, coded_bits: 130}
  gen4: {generation: 4, lanes: 16, lane_rate: 16 Gbit/s, payload_bits: 128, coded_bits: 130}
  gen5: {generation: 5, lanes: 16, lane_rate: 32 Gbit/s, payload_bits: 128, coded_bits: 130}

nvlink:
  source: hopper-in-depth
  gen3: {generation: 3, links: 12, link_bandwidth: 25 GB/s}
  gen4: {generation: 4, links: 18, link_bandwidth: 25 GB/s}
  gen5: {generation: 5, links: 18, link_bandwidth: 50 GB/s, source: datasheet}
