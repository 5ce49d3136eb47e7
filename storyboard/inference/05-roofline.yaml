# yaml-language-server: $schema=../schema/storyboard.json
id: roofline
title: Work for each byte
scene: roofline
with:
  points:
    - {name: one reply, flops: "${my.one.decode.flops}", bytes: "${my.one.decode.bytes}"}
    - {name: a prompt, flops: "${my.one.prefill.flops}", bytes: "${my.one.prefill.bytes}"}
    - {name: "${my.batch} long replies", flops: "${my.full.decode.flops}", bytes: "${my.full.decode.bytes}"}
beats:
  - say: One chart holds all of this, the roofline. Across is the work done on each byte, and up is a card's speed. On the slope, we're waiting for memory.
    show: points
  - say: One reply sits far down it, at ${my.one.decode.intensity | number, 1 digits} operation a byte.
    focus: [points.1, ruler]
    claim: my.one.decode.intensity < 1.5 FLOP/B
  - say: The prompt is up on the flat roof, where the chip can go no faster.
    focus: [points.2, tensor_roof]
    claim: not my.one.prefill.memory_bound
  - say: So ${my.batch} replies should do ${my.batch} operations a byte. But deep into their conversations, they do ${my.full.decode.intensity | number, about}.
    focus: [points.3, ruler]
    claim: my.full.decode.intensity < 0.8 * my.batch * 1 FLOP/B
  - say: Something besides the weights must be coming down the pipe.
    focus: [points.3, slope]
