# yaml-language-server: $schema=../schema/storyboard.json
id: add-three
title: "Your turn: three lists"
scene: board
items:
  rule:
    number: ${3 * 100000000 * 4 B / gpu.memory.bandwidth}
  once:
    when: &untimed not is_measured("add_sizes", n=100000000)
    trips:
      predicted: &predicted {reads: [x, y], writes: [out], time: "${vector_add(n=100000000).time_floor}"}
  both:
    when: &timed is_measured("add_sizes", n=100000000)
    trips:
      predicted: *predicted
      measured: {reads: [x, y], writes: [out], time: '${measured("add_sizes", n=100000000).time}'}
    race: true
  timer: {code: "ms = triton.testing.do_bench(lambda: add(x, y))", language: python}
  lists:
    cells:
      x: [3, 1, 4, 1, 5, 9]
      y: [2, 7, 1, 8, 2, 8]
      temp: {values: x + y, color: waste}
      z: [1, 6, 1, 8, 0, 3]
      out: temp + z
  twice:
    trips:
      x + y: {reads: [x, y], writes: [temp]}
      temp + z: {reads: [temp, z], writes: [out]}
    wasted: [3, 4]
  fused:
    trips:
      x + y + z: {reads: [x, y, z], writes: [out]}
  exercise: {code: kernels/exercises/add_three.py, lines: 12-17, window: 3, caption: kernels/exercises/add_three.py}
beats:
  - say: &routine So that's the routine. Count the bytes, and divide by the bandwidth, before you run anything. For our long add, that gave ${vector_add(n=100000000).memory_time | about}.
    show: [both.predicted, rule.working]
    when: *timed
  - {say: *routine, show: [once, rule.working], when: *untimed}
  - say: &measure Then measure with do bench. If you beat the prediction, suspect your timer. If you're close to it, stop tuning.
    show: [both, timer]
    when: *timed
  - {say: *measure, show: [once, timer], when: *untimed}
  - say: Here's one to practise on. To add three lists, you could call our kernel twice.
    show: lists
  - say: That's six trips, and two of them carry a list that nobody asked for.
    show: twice
  - say: Now finish this kernel, which does it in one launch, and predict the gain before you trace it. That idea is about to matter a great deal.
    show: [exercise.15-17, fused]
