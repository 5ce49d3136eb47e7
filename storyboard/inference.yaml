# yaml-language-server: $schema=schema/storyboard.json
format: 1
title: Why a language model is slow
gpu: h100-sxm
let:
  # Llama 3 8B. For 70B, write layers: 80, width: 8192, heads: 64 and ffn: 28672.
  layers: 32
  width: 4096
  heads: 32
  kv_heads: 8
  ffn: 14336
  vocab: 128256
  prompt: 2048
  batch: 64

  shape: ${llm(layers=my.layers, width=my.width, heads=my.heads, kv_heads=my.kv_heads, ffn=my.ffn, vocab=my.vocab, context=1)}
  weights: ${my.shape.parameters}
  size: ${my.shape.weights}
  # The fewest cards, in a power of two up to one server's, that leave the cache more room than the weights.
  cards: ${min(8, 2 ** ceil(log2(max(1, 2.2 * my.size / gpu.memory.capacity))))}
  peak: ${my.cards * gpu.peak.bf16}
  bandwidth: ${my.cards * gpu.memory.bandwidth}
  work: ${my.weights * 2 FLOP}
  hope: ${my.peak / my.work}
  ceiling: ${my.bandwidth / my.size}
  longest: ${max(1, floor((my.cards * gpu.memory.capacity - my.size) / (my.batch * my.shape.kv_per_token)))}

  # Charts sweep `requests`.
  requests: ${my.batch}
  one: ${llm(layers=my.layers, width=my.width, heads=my.heads, kv_heads=my.kv_heads, ffn=my.ffn, vocab=my.vocab, gpus=my.cards, context=my.prompt)}
  brief: ${llm(layers=my.layers, width=my.width, heads=my.heads, kv_heads=my.kv_heads, ffn=my.ffn, vocab=my.vocab, gpus=my.cards, batch=my.requests, context=1)}
  crowd: ${llm(layers=my.layers, width=my.width, heads=my.heads, kv_heads=my.kv_heads, ffn=my.ffn, vocab=my.vocab, gpus=my.cards, batch=my.requests, context=my.prompt)}
  full: ${llm(layers=my.layers, width=my.width, heads=my.heads, kv_heads=my.kv_heads, ffn=my.ffn, vocab=my.vocab, gpus=my.cards, batch=my.requests, context=my.longest)}

  # The model that was timed on the real card, whichever one the lecture is about.
  run: ${measured("llm_decode", batch=1, context=2048)}
  timed: ${llm(layers=my.run.layers, width=my.run.width, heads=my.run.heads, kv_heads=my.run.kv_heads, ffn=my.run.ffn, vocab=my.run.vocab, context=my.run.context)}
  timed_crowd: ${llm(layers=my.run.layers, width=my.run.width, heads=my.run.heads, kv_heads=my.run.kv_heads, ffn=my.run.ffn, vocab=my.run.vocab, batch=my.requests, context=my.run.context)}
  timed_eight: ${llm(layers=my.run.layers, width=my.run.width, heads=my.run.heads, kv_heads=my.run.kv_heads, ffn=my.run.ffn, vocab=my.run.vocab, batch=8, context=my.prompt)}
  short_run: ${measured("llm_decode", batch=8, context=512)}
  long_run: ${measured("llm_decode", batch=8, context=32768)}
  extra_cache: ${8 * (my.long_run.context - my.short_run.context) * my.timed.kv_per_token}
  extra_time: ${my.long_run.time - my.short_run.time}
chapters:
  - inference/01-title.yaml
  - inference/02-puzzle.yaml
  - inference/03-token.yaml
  - inference/04-prompt.yaml
  - inference/05-roofline.yaml
  - inference/06-cache.yaml
  - inference/07-bend.yaml
  - inference/08-remedies.yaml
  - inference/09-real.yaml
