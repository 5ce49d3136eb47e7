format: 1
extends: h100-sxm

gpu:
  source: datasheet
  name: H200 SXM
  short_name: H200
  sms: {value: 132, source: scaling-book}
  clock: {value: 1980 MHz, kind: derived, note: From the published FP32 peak.}
  tensor_clock: {value: 1830 MHz, kind: derived, note: From the published tensor peaks.}
  l2: {value: 60 MB, source: public-notes, note: As the device reports it. It is often quoted as 50 MB.}
  l2_bandwidth: {value: 8.8 TB/s, source: h200-measurements, note: For reads.}
  power: 700 W
  memory:
    kind: HBM3e
    stacks: {value: 6, kind: derived, note: 141 GB takes six stacks of 24 GB.}
    pin_rate:
      value: 6.25 Gbit/s
      kind: derived
      note: An effective rate, which gives the published 4.8 TB/s. The device reports 6,016 wires at 6.402 Gbit/s.
    stack_capacity: {value: 23.5 GB, kind: derived, note: The usable part of 24 GB; the card is sold as 141 GB.}
    dies_per_stack: {value: 8, source: hbm-makers}
  latency: {source: h200-measurements, fma: 4, shared: 23, l1: 32, l2: 281, memory: 659}

server:
  source: unverified
  name: DGX H200
  gpus: 8
  switches: 4
  cpus: 2
  ram: 2 TB
  nics: 8
  nic_rate: 400 Gbit/s
  ssd: {capacity: 3.84 TB}
