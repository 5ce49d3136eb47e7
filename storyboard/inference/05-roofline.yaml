# yaml-language-server: $schema=../schema/storyboard.json
id: roofline
title: Work for each byte
scene: roofline
with:
  width: ${my.width}
  batch: ${max(my.prompt, 2048)}
  points:
    - {name: "${my.batch} short replies", flops: "${my.brief.decode.flops}", bytes: "${my.brief.decode.bytes}"}
    - {name: "${my.batch} long ones", flops: "${my.full.decode.flops}", bytes: "${my.full.decode.bytes}"}
labels: {single: one reply, requests: tokens at once, requests_name: tokens, vector_add: adding two lists}
beats:
  - say: One chart holds all of this, the roofline. Across is the work done on each byte, and up is a card's speed.
    show: regions
  - say: One reply sits far down the slope, at ${scene.single.intensity | number, 1 digits} operation a byte.
    show: matmul
    claim: scene.single.intensity < 1.5 FLOP/B
  - say: Give each weight more tokens at once, and we climb. By ${scene.crossover_batch | about}, we've reached the roof. That's where ${"longer prompts" if my.one.prefill.memory_bound else "prompts"} live.
    show: batch
    claim: not scene.batched.memory_bound
  - say: So ${my.batch} replies should do ${my.batch} operations a byte. But deep into their conversations, they do ${my.full.decode.intensity | number, about}. Something else is coming down the pipe.
    show: points
    claim: my.full.decode.intensity < 0.8 * my.batch * 1 FLOP/B
