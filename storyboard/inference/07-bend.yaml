# yaml-language-server: $schema=../schema/storyboard.json
id: bend
title: What a batch really buys
scene: board
items:
  rule:
    formula: '"time" = (W + n dot C) / B'
    terms:
      W: {text: the weights, color: off_chip}
      n: {text: requests, color: on_chip}
      C: {text: one cache, color: control}
      B: {text: bandwidth, color: link}
  speed:
    chart:
      no cache: {data: "${my.brief.decode.tokens_per_second}", color: off_chip}
      with caches: {data: "${my.full.decode.tokens_per_second}", color: control}
    sweep: my.requests
    from: 1
    to: ${my.batch}
    x_title: requests of ${my.longest | 2 digits} tokens
    y_title: all replies together
    y_unit: tokens/s
    marks:
      hoped for: {x: "${my.batch}", on: no cache, color: off_chip}
      really: {x: "${my.batch}", on: with caches, color: control}
  trade:
    bars:
      your reply, alone: {value: "${my.bandwidth / (my.size + my.full.kv_per_request) | tokens/s}", color: link}
      your reply, in the batch: {value: "${1 / my.full.decode.time_floor | tokens/s}", color: control}
beats:
  - say: We can now write down the time of a pass. It's the weights, once, plus the number of requests, times the cache of each, all divided by the memory's bandwidth.
    show: rule
    focus: [rule.W, rule.n, rule.C, rule.B]
  - say: If there were no cache, every request that joined would ride for nothing, and our total speed would just keep climbing.
    show: speed.no cache
    claim: my.brief.decode.memory_bound
  - say: But each one brings its own bytes, so the real curve bends. We get ${my.full.decode.tokens_per_second | about} in all, where we'd hoped for ${my.brief.decode.tokens_per_second | number, about}.
    show: speed
  - say: ${"That's still a good deal for whoever owns the hardware. But" if my.full.decode.tokens_per_second > 1.5 * my.bandwidth / (my.size + my.full.kv_per_request) else "So even the hardware's owner gains little. And"} you're waiting while everyone else's cache is read, so your own reply takes ${times_as(my.full.decode.time_floor * my.bandwidth / (my.size + my.full.kv_per_request), "long")}.
    show: trade
    claim: my.batch > 1
