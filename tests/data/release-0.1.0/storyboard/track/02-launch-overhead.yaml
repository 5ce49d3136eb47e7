# yaml-language-server: $schema=../schema/storyboard.json
id: launch-overhead
title: When a GPU does not help
scene: launch-overhead
beats:
  - say: Smaller jobs are another story. Take ${scene.tasks} little matmuls in a Python loop, and race a server CPU against the GPU. Grant each its peak speed.
    show: tasks
  - say: The CPU just starts. The GPU has to be sent each operation, as a function called a kernel, and that launch takes around ${gpu.launch_overhead}.
    show: first_task
  - say: Every trip round the loop pays for another launch. The CPU is done in ${scene.small.cpu}, and the GPU in ${scene.small.gpu.total}.
    show: race
  - say: These slivers are the real work. For ${1 - scene.small.gpu.busy | %, 2 digits} of the time, the GPU sits waiting for its next order.
    show: idle
    claim: scene.small.gpu.busy < 0.5
  - say: So stack the matrices, and make one batched call. With a single launch, the same work takes ${scene.batched.gpu.total | 2 digits}.
    show: batched
  - say: Or keep the loop, and make the matrices ${scene.growth} times as wide. Now the GPU is ${scene.large.gain | 2 digits} times as fast as the CPU.
    show: large
    claim: scene.large.gain > 1
  - say: Look closer. PyTorch doesn't wait for a kernel to finish, so the next launches hide behind the work.
    show: run_ahead
    claim: scene.large.kernel > gpu.launch_overhead
  - say: Unless you ask for a value. Call the item method, or print a result, and the CPU has to wait. The gaps are back.
    show: waiting
  - say: Worse still, copy each matrix to the card and back. The PCIe link is so slow that the GPU works just ${scene.copying.gpu.busy | %, 2 digits} of the time.
    show: copying
    claim: scene.copying.gpu.busy < 0.6
lab:
  controls:
    side: {label: Matrix side, values: [128, 256, 512, 1024]}
  show: [race]
  question: With matrices ${first.scene.side} wide, the GPU's loop takes ${first.scene.small.gpu.total | 2 digits}. At ${scene.side} wide, there is ${(scene.side / first.scene.side) ** 3} times the arithmetic. How many times as long does it take?
  answer: Just ${scene.small.gpu.total / first.scene.small.gpu.total | 2 digits} times as long. The small loop was nearly all launches, so most of the new work fills time that was idle.
  claim: first.scene.small.gpu.busy < 0.1
  figures:
    CPU: ${scene.small.cpu}
    GPU: ${scene.small.gpu.total}
    GPU busy: ${scene.small.gpu.busy | %, 2 digits}
    Winner: ${"GPU" if scene.small.gain > 1 else "CPU"}
