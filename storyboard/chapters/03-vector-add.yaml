# yaml-language-server: $schema=../schema/storyboard.json
id: vector-add
title: One small job
scene: vector-add
with: {growth: 2}
beats:
  - say: One small job will follow us all the way. Take two lists, and add them, position by position.
    show: lists
  - say: ${scene.first_sum}. Then ${scene.second_sum}.
    show: first_sums
  - say: And so on, one pair at a time. This is called a vector add.
    show: all_sums
  - say: Now let the lists grow. Here are ${scene.long_length} pairs, and real jobs have billions.
    show: grow
  - say: Our adder walks a whole row, and still has ${scene.after_one_row} to go. We could make it faster.
    show: one_adder
  - say: Or we could build ${scene.adders} of them, and do a row at a time.
    show: many_adders
  - say: Here's that job in CUDA, NVIDIA's language for GPUs. A function like this is called a kernel. We'll earn every line later. For now, notice that there's no loop.
    show: kernel
  - say: Instead, the GPU runs it once for every position, each time with a different i. Each of those runs is called a thread.
    show: threads
