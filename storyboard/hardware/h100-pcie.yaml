format: 1
extends: h100-sxm

gpu:
  source: hopper-in-depth
  name: H100 PCIe
  short_name: H100
  sms: 114
  gpcs: {value: 8, note: Some cards have 7.}
  clock: {value: 1755 MHz, source: h100-whitepaper}
  tensor_clock: {value: 1620 MHz, source: h100-whitepaper}
  l2_bandwidth: {value: 5.5 TB/s, source: chips-and-cheese, note: Approximate.}
  power: 350 W
  memory:
    kind: HBM2e
    pin_rate:
      value: 3.125 Gbit/s
      source: datasheet
      kind: derived
      note: An effective rate, which gives the published 2,000 GB/s. The 1593 MHz clock gives 2,039 GB/s.
  nvlink:
    links: {value: 12, source: datasheet, kind: derived, note: Bridges to one other card carry 300 GB/s each way.}

server:
  source: illustrative
  name: PCIe server
  gpus: 8
  switches: 0
  cpus: 2
  ram: 1 TB
  nics: 4
  nic_rate: 200 Gbit/s
  ssd: {capacity: 3.84 TB}
