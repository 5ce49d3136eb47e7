format: 1
title: One token
chapters:
  - id: token
    title: Reading the weights
    scene: read-time
    with: {size: 67 GB}
    beats:
      - say: This model has ${scene.size} of weights.
        show: weights
      - say: Reading them once takes ${scene.time}.
        show: read
        claim: scene.time > 1 ms
