# yaml-language-server: $schema=../schema/storyboard.json
id: split
title: One layer, many SMs
scene: matmul-split
beats:
  - say: So which weights go where? The model works in stages, called layers. Each multiplies a matrix of weights by its input, here a prompt of ${scene.tokens} tokens.
    show: product
  - say: Cut the answer into tiles. Each needs just one strip of weights and one of tokens, and goes to a team of threads on one SM, called a block.
    show: one_block
  - say: No tile depends on another, so we can simply deal them out, and ${scene.prompt.busy} SMs get to work.
    show: deal
  - say: But the reply is written one token at a time. Now the same cut feeds ${scene.single.busy} SMs, and ${"the rest stand idle" if scene.single.busy < gpu.sms else "each weight is used just once"}.
    show: one_token
  - say: Thinner strips give work to ${scene.thin.busy}. Yet however we cut it, every weight still has to be read.
    show: thinner
    when: scene.thin.busy > scene.single.busy
  - say: Thinner strips find no more SMs to feed. And however we cut it, every weight still has to be read.
    show: thinner
    when: scene.thin.busy <= scene.single.busy
