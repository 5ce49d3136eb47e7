# yaml-language-server: $schema=../schema/storyboard.json
id: profiler
title: Ask a profiler
scene: board
labels: {arithmetic: the SMs}
items:
  profile: {code: kernels/timers.py, lines: 30-34, window: 4, caption: from torch.profiler import profile}
  ran:
    when: &counted gpu.measured.has_add_counters and is_measured("add_sizes", n=100000000)
    trips:
      add_kernel: {reads: [x, y], writes: [out], time: '${measured("add_sizes", n=100000000).time}'}
  likely:
    when: &uncounted not (gpu.measured.has_add_counters and is_measured("add_sizes", n=100000000))
    trips:
      add_kernel: {reads: [x, y], writes: [out]}
  command: {code: ncu -k add_kernel -s 5 -c 1 python add.py, language: text, caption: "Nsight Compute: skip 5 launches, and count 1"}
  traffic:
    when: *counted
    bars:
      we counted: {value: "${vector_add(n=gpu.measured.add_counters.n).bytes}", color: secondary}
      the chip counted: {value: "${gpu.measured.add_counters.read + gpu.measured.add_counters.written}", color: link}
  chip: {diagram: die}
  busy:
    when: *counted
    bars:
      peak: {value: "${1 | %}", color: secondary}
      DRAM Throughput: {value: "${gpu.measured.add_counters.memory_busy | %, 2 digits}", color: link}
      Compute (SM) Throughput: {value: "${gpu.measured.add_counters.sm_busy | %, 2 digits}", color: lanes}
    caption: the add, measured
  spread:
    cells:
      the add: {values: [0, 1, 2, 3, 4, 5, 6, 7], color: lanes}
      the loop: {values: [0, _, _, _, _, _, _, _], color: lanes}
    caption: a few SMs, and a program that each runs (schematic)
  expected:
    bars:
      read: ${2 / 3 * vector_add(n=100000000).bytes}
      written: ${vector_add(n=100000000).bytes / 3}
    caption: what the counters should show
  pipe:
    diagram: pipe
    jobs: {the add: "${vector_add(n=100000000)}"}
beats:
  - say: &timer A timer says how long. To learn where the time went, use a profiler. The one in PyTorch wraps any piece of code, and lists every kernel that ran, with its time on the GPU.
    show: [profile.31-34, ran]
    when: *counted
  - {say: *timer, show: [profile.31-34, likely], when: *uncounted}
  - say: &counters NVIDIA's Nsight Compute goes deeper. The chip has counters built into it, and this reads them for a single launch.
    show: [chip, command]
    focus: [command, chip.memory]
    when: *counted
  - {say: *counters, show: [chip, command], focus: [command, chip.memory], when: *uncounted}
  - say: We said that the add would move ${vector_add(n=gpu.measured.add_counters.n).bytes | about}. The chip's own count is ${gpu.measured.add_counters.read + gpu.measured.add_counters.written}. If it were far more, we'd be fetching bytes that we never use.
    show: [chip, traffic]
    focus: [traffic, chip.memory]
    when: *counted
    claim: gpu.measured.add_counters.read + gpu.measured.add_counters.written < 1.1 * vector_add(n=gpu.measured.add_counters.n).bytes
  - say: But read these two first. Memory is running at ${gpu.measured.add_counters.memory_busy | %, about} of its peak, and the SMs at ${gpu.measured.add_counters.sm_busy | %, about}. Every SM has work, but mostly waits. The higher figure is your limit.
    show: [chip, busy]
    focus: [busy, chip.memory, chip.sms]
    claim: gpu.measured.add_counters.sm_busy < 0.5
    when: *counted
  - say: They count the bytes that really crossed. Our add should show ${vector_add(n=100000000).bytes | about} in all. If it's far more, we're fetching bytes that we never use.
    show: [pipe, expected]
    when: *uncounted
  - say: They also say how near the memory and the SMs each came to their peak. The higher one is your limit, and for an add, expect that to be memory.
    show: pipe.the add
    when: *uncounted
    claim: vector_add(n=100000000).memory_bound
  - say: And if both are low, the chip may be short of work, as it was with our lonely loop.
    show: spread
