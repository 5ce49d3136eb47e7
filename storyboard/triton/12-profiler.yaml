# yaml-language-server: $schema=../schema/storyboard.json
id: profiler
title: Ask a profiler
scene: board
items:
  profile: {code: kernels/timers.py, lines: 30-34, caption: from torch.profiler import profile}
  command: {code: ncu -k add_kernel -s 5 -c 1 python add.py, language: text, caption: Nsight Compute}
  die: {diagram: die}
  traffic:
    when: &counted gpu.measured.has_add_counters
    bars:
      we counted: {value: "${vector_add(n=gpu.measured.add_counters.n).bytes}", color: link}
      the chip counted: ${gpu.measured.add_counters.read + gpu.measured.add_counters.written}
    caption: bytes to and from main memory
  busy:
    when: *counted
    bars:
      main memory: {value: "${gpu.measured.add_counters.memory_busy | %, 2 digits}", color: off_chip}
      the SMs: {value: "${gpu.measured.add_counters.sm_busy | %, 2 digits}", color: lanes}
    caption: share of peak, measured
  expected:
    bars:
      read: ${2 / 3 * vector_add(n=100000000).bytes}
      written: ${vector_add(n=100000000).bytes / 3}
    caption: what the counters should show
  pipe:
    diagram: pipe
    jobs: {the add: "${vector_add(n=100000000)}"}
beats:
  - say: A timer says how long. To learn where the time went, use a profiler.
    show: profile
  - say: The one in PyTorch wraps any piece of code, and lists every kernel that ran, with its time on the GPU.
    focus: profile.31-34
  - say: NVIDIA's Nsight Compute goes deeper. The chip has counters built into it, and this reads them for a single launch.
    show: [die, command]
  - say: We said that the add would move ${vector_add(n=gpu.measured.add_counters.n).bytes | about}. The chip's own count is ${(gpu.measured.add_counters.read + gpu.measured.add_counters.written) / vector_add(n=gpu.measured.add_counters.n).bytes | %, about} of that. If it were far more, we'd be fetching bytes that we never use.
    show: traffic
    when: *counted
    claim: gpu.measured.add_counters.read + gpu.measured.add_counters.written < 1.1 * vector_add(n=gpu.measured.add_counters.n).bytes
  - say: But read these two first. Memory is running at ${gpu.measured.add_counters.memory_busy | %, about} of its peak, and the SMs at ${gpu.measured.add_counters.sm_busy | %, about}.
    show: [die, busy]
    when: *counted
  - say: The higher one is your limit. And if both are low, the chip is short of work, as it was with our lonely loop.
    focus: [busy.main memory, die.memory]
    when: *counted
  - say: They count the bytes that really crossed. Our add should show ${vector_add(n=100000000).bytes | about} in all. If it's far more, we're fetching bytes that we never use.
    show: expected
    when: not gpu.measured.has_add_counters
  - say: They also say how near the memory and the SMs each came to their peak. The higher one is your limit, and for an add, expect that to be memory.
    show: pipe.the add
    when: not gpu.measured.has_add_counters
    claim: vector_add(n=100000000).memory_bound
  - say: And if both are low, the chip is short of work, as it was with our lonely loop.
    show: die
    focus: die.sms
    when: not gpu.measured.has_add_counters
