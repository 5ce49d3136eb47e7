# yaml-language-server: $schema=../schema/storyboard.json
id: sizes
title: Time against size
scene: board
items:
  rule:
    formula: '"time" = (3 dot 4 dot n) / "bandwidth"'
    terms: {"3": lists, "4": bytes each, n: length}
  times:
    when: &timed is_measured("add_sizes", n=1000) and is_measured("add_sizes", n=1000000000)
    chart:
      predicted: {data: "${vector_add(n=round(x)).time_floor}", color: off_chip}
      measured:
        data: ${measured("add_sizes", n=x).time}
        at: &lengths [1000, 10000, 100000, 1000000, 10000000, 100000000, 1000000000]
        against: predicted
    from: 1000
    to: 1000000000
    log: both
    x_title: length of the list
    y_title: time
    y_unit: µs
    marks:
      any launch: {y: '${measured("add_sizes", n=1000).time}', color: waste}
  speeds:
    when: *timed
    chart:
      the roof: {data: "${gpu.memory.bandwidth}", color: off_chip}
      ours:
        data: ${vector_add(n=x).bytes / measured("add_sizes", n=x).time}
        at: *lengths
        style: line
        color: lanes
      PyTorch:
        data: ${vector_add(n=x).bytes / measured("add_sizes", n=x).torch_time}
        at: *lengths
        style: dots
        color: text
    from: 1000
    to: 1000000000
    log: x
    x_title: length of the list
    y_title: bytes ÷ measured time
  likely_times:
    when: &untimed not (is_measured("add_sizes", n=1000) and is_measured("add_sizes", n=1000000000))
    chart:
      predicted: {data: "${vector_add(n=round(x)).time_floor}", color: off_chip}
      with a launch: {data: "${vector_add(n=round(x)).time_floor + gpu.launch_overhead}", color: waste}
    from: 1000
    to: 1000000000
    log: both
    x_title: length of the list
    y_title: time
    y_unit: µs
    caption: launch time illustrative
  likely_speeds:
    when: *untimed
    chart:
      the roof: {data: "${gpu.memory.bandwidth}", color: off_chip}
      at best:
        data: ${vector_add(n=round(x)).bytes / (vector_add(n=round(x)).time_floor + gpu.launch_overhead)}
        color: lanes
    from: 1000
    to: 1000000000
    log: x
    x_title: length of the list
    y_title: bytes ÷ time
    caption: launch time illustrative
  benchmark: {code: kernels/add.py, lines: 35-40, window: 3}
  lists:
    trips:
      add: {reads: [x, y], writes: [out]}
  pipe:
    when: *timed
    diagram: pipe
    jobs: # The peak counts a multiply-add as two, so a plain add holds a lane twice as long.
      a thousand:
        - ${vector_add(n=1000).memory_time / measured("add_sizes", n=1000).time}
        - ${2 * vector_add(n=1000).compute_time / measured("add_sizes", n=1000).time}
      a billion:
        - ${vector_add(n=1000000000).memory_time / measured("add_sizes", n=1000000000).time}
        - ${2 * vector_add(n=1000000000).compute_time / measured("add_sizes", n=1000000000).time}
beats:
  - say: With a timer we can trust, let's put our prediction to the test. Three lists, four bytes a number, times the length, all divided by the bandwidth.
    show: [lists, rule]
    focus: [lists, rule.3, rule.4, rule.n]
  - say: That's a straight line. Each step across is ten times the work, and each step up is ten times the time. Where do you think the real card will leave it?
    show: times.predicted
    when: *timed
    hold: 3 s
  - say: Short lists all take about the same time. Only the long ones follow our line.
    show: [times.predicted, times.measured]
    when: *timed
    claim:
      - measured("add_sizes", n=1000000000).time < 1.25 * vector_add(n=1000000000).time_floor
      - measured("add_sizes", n=10000).time < 1.5 * measured("add_sizes", n=1000).time
  - say: Even on the GPU's own clock, starting and finishing a kernel takes ${measured("add_sizes", n=1000).time | about}. Down here, the only cure is fewer, bigger launches.
    show: [times, pipe.a thousand]
    when: *timed
  - say: That's a straight line. Each step across is ten times the work, and each step up is ten times the time. Can a very short list really be that quick?
    show: likely_times.predicted
    when: *untimed
    hold: 3 s
  - say: It can't, because every launch has a price of its own, ${gpu.launch_overhead | hedged}. So as the list shrinks, the time stops falling.
    show: likely_times
    when: *untimed
  - say: Down here, your code hardly matters. The only cure is fewer, bigger launches.
    focus: likely_times.with a launch
    when: *untimed
  - say: A time alone doesn't tell you whether to be pleased. So divide the bytes you moved by the time it took.
    show: [benchmark.38-40, speeds.ours]
    when: *timed
  - say: A time alone doesn't tell you whether to be pleased. So divide the bytes you moved by the time it took.
    show: [benchmark.38-40, likely_speeds.at best]
    when: *untimed
  - say: Now there's a roof to compare with. Our kernel climbs as the list grows, and levels off at ${vector_add(n=1000000000).time_floor / measured("add_sizes", n=1000000000).time | %, about} of the memory's peak.
    show: [speeds.ours, speeds.the roof, pipe.a billion]
    when: *timed
  - say: And PyTorch's own add lands right on top of ours. There's no cleverness left to find, because we're both waiting for the same wires.
    show: speeds
    when: *timed
    claim: abs(measured("add_sizes", n=1000000000).torch_time / measured("add_sizes", n=1000000000).time - 1) < 0.05
  - say: Now there's a roof to compare with, the memory's own bandwidth. A good kernel climbs towards it as the list grows.
    show: likely_speeds
    when: *untimed
  - say: Once you're close, there's no cleverness left to find. Any other add would be waiting for the same wires.
    focus: likely_speeds.the roof
    when: *untimed
