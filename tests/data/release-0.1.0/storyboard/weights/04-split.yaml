# yaml-language-server: $schema=../schema/storyboard.json
id: split
title: One layer, many SMs
scene: matmul-split
beats:
  - say: Which weights go where? Each layer of the model multiplies a matrix of them by its input, here a prompt of ${scene.tokens} tokens.
    show: product
  - say: Cut the answer into tiles. Each goes to a team of threads on one SM, called a block, which needs one strip of weights and one of tokens.
    show: one_block
  - say: No tile depends on another, so all ${scene.prompt.blocks} can be dealt out. ${"They all run at once" if scene.prompt.waves == 1 else "Any left over take the next free place"}.
    show: deal
  - say: But the reply is written one token at a time. Now the same cut makes ${scene.single.blocks} blocks, and ${gpu.sms - scene.single.busy} SMs have nothing to do.
    show: one_token
    claim: scene.single.blocks < gpu.sms
  - say: Thinner strips give work to ${scene.thin.busy} SMs. However we cut it, though, every weight has to be read.
    show: thinner
