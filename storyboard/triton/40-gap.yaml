# yaml-language-server: $schema=../schema/storyboard.json
id: gap
title: The same sums, sooner
scene: board
items:
  times:
    when: &timed is_measured("attention_kernels", n=8192) and gpu.compute_capability == "9.0"
    bars:
      FlashAttention-2: {value: '${measured("attention_kernels", n=8192).flash_time}', color: secondary}
      cuDNN: {value: '${measured("attention_kernels", n=8192).cudnn_time}', color: tensor}
    race: true
    caption: attention with no mask, measured
  die: {diagram: die}
  sm: {diagram: sm}
beats:
  - say: Here's one last puzzle. Take two of PyTorch's fused attention kernels. FlashAttention-2 takes ${measured("attention_kernels", n=8192).flash_time | about}. NVIDIA's own, from cuDNN, takes ${measured("attention_kernels", n=8192).cudnn_time | about}. They do the same sums, and neither stores the square. Where does the difference come from?
    show: times
    when: *timed
    hold: 4 s
  - say: Here's one last puzzle. Take two of PyTorch's fused attention kernels, FlashAttention-2, and NVIDIA's own, from cuDNN. They do the same sums, and neither stores the square.
    show: die
    focus: [die.memory, die.l2]
    when: &untimed not (is_measured("attention_kernels", n=8192) and gpu.compute_capability == "9.0")
  - say: Yet on a chip like the H100, cuDNN finishes well ahead. Where could the difference come from?
    focus: die.sms
    when: *untimed
    hold: 4 s
  - say: FlashAttention-2 was designed before the H100's generation, which is called Hopper. And Hopper has tensor cores so quick that the hard part is feeding them.
    show: sm
    focus: sm.tensor_cores
  - say: So Hopper added new ways to do that, and a kernel only gains if it asks for them.
    focus: [sm.shared, sm.registers]
  - say: I can't tell you just which of them cuDNN uses, but let's see what's on offer.
    focus: sm
