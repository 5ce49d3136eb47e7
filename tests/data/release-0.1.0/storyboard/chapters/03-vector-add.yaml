# yaml-language-server: $schema=../schema/storyboard.json
id: vector-add
title: One small job
scene: vector-add
beats:
  - say: One small job will follow us all the way. Take two lists, and add them, position by position.
    show: lists
  - say: ${scene.first_sum}. Then ${scene.second_sum}.
    show: first_sums
  - say: And so on, one pair at a time. This is called a vector add.
    show: all_sums
  - say: Now let the lists grow. Here are ${scene.long_length} pairs, and real jobs have billions.
    show: grow
  - say: Our adder has a long walk ahead. We could make it faster.
    show: one_adder
  - say: Or we could build a lot more of them.
    show: many_adders
