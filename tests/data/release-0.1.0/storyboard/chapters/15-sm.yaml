# yaml-language-server: $schema=../schema/storyboard.json
id: sm
title: One streaming multiprocessor
scene: sm
beats:
  - say: Up close, that plain green tile is a whole processor, the GPU's nearest match to a CPU core.
    show: zoom
  - say: It divides into ${plural(gpu.sm.partitions, "partition")}, all built the same way.
    show: partitions
  - say: Each has ${gpu.sm.lanes_per_partition} lanes to do the arithmetic, making ${gpu.sm.fp32_lanes} in the SM.
    show: lanes
  - say: Their numbers come from the registers just above, and the answers go straight back.
    show: registers
  - say: A lane can't read a program. The scheduler does that. On each clock tick, or cycle, it can hand one instruction to all of its lanes.
    show: schedulers
  - say: Underneath is a specialist, the tensor core, which only multiplies matrices.
    show: tensor_cores
  - say: And along the bottom runs ${gpu.sm.l1_and_shared} of fast memory, which the partitions share.
    show: shared_memory
  - say: All of this runs at once. We'll visit the parts in turn, starting with the smallest.
    show: running
