# How the voice says words that it would otherwise misread. Captions keep the written form.
#
# Each line is `written: respelling`. Case matters, but an entry in lower case also serves at the start
# of a sentence. An entry covers its plural and possessive, and its use inside a name: Idx in Idx.x.
# Numbers, units and initials such as GPU, SMs and HBM3e need no entry.
format: 1
words:
  # Hardware
  NVIDIA: Envidia
  DRAM: dee-ram
  SRAM: ess-ram
  VRAM: vee-ram
  RAM: ram
  NIC: nick
  SIMT: sim-tee
  SIMD: sim-dee
  InfiniBand: in-finny-band
  Ampere: ampeer
  I/O: eye-oh
  IDs: eye-deez
  scheduler: skedjooler
  schedule: skedjool
  scheduled: skedjoold
  scheduling: skedjooling

  # Units and number formats
  gibibyte: ghibbibyte
  exaflop: eksa-flop
  INT: int

  # Software
  CUDA: coo-duh
  cuBLAS: koo-blass
  cuDNN: coo-dee-en-en
  BLAS: blass
  NCCL: nickel
  ROCm: rock-em
  HIP: hip
  JIT: jit
  ReLU: ray-loo
  prefetch: pree-fetch
  rescale: ree-scale
  rescaled: ree-scaled

  # Code
  Idx: index
  idx: index
  threadIdx: thread index
  blockIdx: block index
  blockDim: block dim
  syncthreads: sync threads
  arange: eigh-range
  pid: P I D
  sqrt: square root
