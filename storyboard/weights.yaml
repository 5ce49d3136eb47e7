# yaml-language-server: $schema=schema/storyboard.json
format: 1
title: The journey of a language model's weights
gpu: h100-sxm
let:
  # A shape whose pass reads the 7 billion weights that the other chapters follow.
  ridge: ${floor(gpu.peak.bf16 / gpu.memory.bandwidth / (1 FLOP/B))}
  lone: ${llm(layers=32, width=4096, heads=32, kv_heads=8, ffn=14080, vocab=32000, context=1)}
  at_ridge: ${llm(layers=32, width=4096, heads=32, kv_heads=8, ffn=14080, vocab=32000, batch=my.ridge, context=1)}
  past_ridge: ${llm(layers=32, width=4096, heads=32, kv_heads=8, ffn=14080, vocab=32000, batch=2 * my.ridge, context=1)}
  length: ${max(2, floor((gpu.memory.capacity - my.lone.weights) / my.at_ridge.kv_cache))}
  talking: ${llm(layers=32, width=4096, heads=32, kv_heads=8, ffn=14080, vocab=32000, batch=my.ridge, context=my.length)}
chapters:
  - part: The journey
  - weights/01-journey.yaml
  - weights/02-room.yaml
  - weights/03-thread.yaml
  - part: The ceiling
  - weights/04-split.yaml
  - weights/05-ceiling.yaml
  - weights/06-batch.yaml
  - part: Newer cards
  - weights/07-generations.yaml
