# yaml-language-server: $schema=../schema/storyboard.json
id: add-three
title: "Your turn: three lists"
scene: board
items:
  rule:
    formula: '"least time" = "bytes" / "bandwidth"'
    terms: {bytes: count these first, bandwidth: "${gpu.memory.bandwidth}"}
  timer: {code: "ms = triton.testing.do_bench(lambda: add(x, y))", language: python}
  twice:
    trips:
      x + y: {reads: 2, writes: 1}
      that + z: {reads: 2, writes: 1}
  exercise: {code: kernels/exercises/add_three.py, lines: 12-17, caption: kernels/exercises/add_three.py}
beats:
  - say: So that's the routine. Count the bytes, and divide by the bandwidth, before you run anything.
    show: rule
    focus: [rule.bytes, rule.bandwidth]
  - say: Then measure with do bench. If you beat the prediction, suspect your timer. If you're close to it, stop tuning.
    show: [rule, timer]
  - say: Here's one to practise on. To add three lists, you could call our kernel twice. That's six trips, and two of them carry a list that nobody asked for.
    show: twice
  - say: Now finish this kernel, which does it in one launch, and predict the gain before you trace it. That idea is about to matter a great deal.
    show: exercise
    focus: exercise.15-17
