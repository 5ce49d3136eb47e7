# yaml-language-server: $schema=../schema/storyboard.json
id: one-trip
title: Eight trips, or two
scene: board
items:
  floor:
    number: ${2 * 65536 * 1000 * 4 B / gpu.memory.bandwidth}
    caption: two trips, of rows × columns × bytes
  two:
    trips:
      ours: {reads: [x], writes: [weights]}
    caption: ${65536 * 1000 * 4 B} a trip
  profile:
    when: &timed gpu.measured.has_softmax
    trips:
      maximum: {reads: [x], time: "${gpu.measured.softmax.max_time | µs}"}
      subtract: {reads: [x], writes: [shifted], time: "${gpu.measured.softmax.subtract_time | µs}"}
      exp: {reads: [shifted], writes: [powers], time: "${gpu.measured.softmax.exp_time | µs}"}
      sum: {reads: [powers], time: "${gpu.measured.softmax.sum_time | µs}"}
      divide: {reads: [powers], writes: [weights], time: "${gpu.measured.softmax.divide_time | µs}"}
    wasted: &wasted [2, 3, 4, 5, 6, 7]
    caption: as the profiler measured them
  race:
    when: *timed
    trips:
      five kernels: {reads: 5, writes: 3, time: "${gpu.measured.softmax.separate | µs}"}
      ours: {reads: 1, writes: 1, time: "${gpu.measured.softmax.fused | µs}"}
      torch.softmax: {reads: 1, writes: 1, time: "${gpu.measured.softmax.library | µs}"}
    wasted: *wasted
    race: true
    caption: measured, with the reads drawn first
  gain:
    when: *timed
    number: ${gpu.measured.softmax.separate / gpu.measured.softmax.fused | 2 digits}
    terms: {separate: five kernels, fused: ours}
    caption: times as fast
    color: lanes
  steps:
    trips:
      maximum: {reads: [x], time: &one_trip "${65536 * 1000 * 4 B / gpu.memory.bandwidth | µs}"}
      subtract: {reads: [x], writes: [shifted], time: &two_trips "${2 * 65536 * 1000 * 4 B / gpu.memory.bandwidth | µs}"}
      exp: {reads: [shifted], writes: [powers], time: *two_trips}
      sum: {reads: [powers], time: *one_trip}
      divide: {reads: [powers], writes: [weights], time: *two_trips}
    wasted: *wasted
    caption: at best
  on_paper:
    trips:
      five kernels: {reads: 5, writes: 3, time: "${8 * 65536 * 1000 * 4 B / gpu.memory.bandwidth | µs}"}
      ours: {reads: 1, writes: 1, time: *two_trips}
    wasted: *wasted
    race: true
    caption: at best, with the reads drawn first
beats:
  - say: Prediction first. Take a matrix of ${65536 * 1000 * 4 B | about}. Once in and once out, that's ${2 * 65536 * 1000 * 4 B / gpu.memory.bandwidth | about}, and eight trips should take four times as long${"" if 65536 * 1000 * 4 B > gpu.l2 else ", if the cache keeps none of it"}.
    show: [two, floor.working]
  - say: Here's what the profiler sees in PyTorch's five lines. You can almost read the trips off it. The two reductions only read, and they're the short ones.
    show: profile
    when: *timed
    claim: max(gpu.measured.softmax.max_time, gpu.measured.softmax.sum_time) < min(gpu.measured.softmax.subtract_time, gpu.measured.softmax.exp_time, gpu.measured.softmax.divide_time)
  - say: Now compare the totals. Ours is done in ${gpu.measured.softmax.fused | about}, which is ${times_as(gpu.measured.softmax.separate / gpu.measured.softmax.fused, "fast")}. We didn't skip a single sum. We skipped six trips.
    show: [race.1-2, gain.working]
    claim: 65536 * 1000 * 4 B == gpu.measured.softmax.batch * gpu.measured.softmax.n * 4 B
    when: *timed
  - say: To be fair, PyTorch has a fused softmax too, and ours is ${times_as(gpu.measured.softmax.library / gpu.measured.softmax.fused, "fast")} as that. But no library can ship one for every formula that you dream up, and now you can write your own.
    show: race.2-3
    when: *timed
  - say: Here's the best that each of PyTorch's five lines could do. The two reductions only read, so they're the short ones. The others have to write as well.
    show: steps
    when: not gpu.measured.has_softmax
  - say: Now put them end to end, and set them against our one kernel. We don't skip a single sum. We skip six trips.
    show: on_paper
    when: not gpu.measured.has_softmax
  - say: To be fair, PyTorch has a fused softmax too. But no library can ship one for every formula, and now you can write your own.
    show: on_paper.ours
    when: not gpu.measured.has_softmax
lab:
  controls:
    gpu: {label: Card, values: [a100-sxm, h100-sxm, b200]}
  show: [floor.working]
  question: On the ${first.gpu.short_name}, a fused softmax of ${65536 * 1000 * 4 B} needs at least ${2 * 65536 * 1000 * 4 B / first.gpu.memory.bandwidth}. How long on the ${gpu.short_name}, whose memory delivers ${gpu.memory.bandwidth}?
  answer: At least ${2 * 65536 * 1000 * 4 B / gpu.memory.bandwidth}. The matrix makes the same two trips, so the time follows the bandwidth.
  figures:
    Two trips: ${2 * 65536 * 1000 * 4 B / gpu.memory.bandwidth}
    Eight trips: ${8 * 65536 * 1000 * 4 B / gpu.memory.bandwidth}
