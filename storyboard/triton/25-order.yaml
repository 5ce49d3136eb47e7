# yaml-language-server: $schema=../schema/storyboard.json
id: order
title: Who works beside whom
scene: kernel
with: {launch: kernels/matmul-tall-plain.yaml, versus: kernels/matmul-tall.yaml, in_flight: 9}
labels:
  rival_1: plain order
  rival_2: grouped
  distinct: different strips in ${asked} loads
beats:
  - say: The next trick only changes which programs run at the same time. Take a tall product, and say ${scene.in_flight} fit on the chip at once. They start roughly in order, down one column. They all share one strip of the second matrix, but each needs its own strip of the first. That makes ${scene.tiles_distinct}.
    show: sharing
  - say: A shared strip is cheap, because whoever asks first brings it into L2 for the rest. But each different one costs a trip to main memory.
    focus: cache
  - say: So where would you put the same ${scene.in_flight} programs, to beat ${scene.tiles_distinct} strips?
    focus: memory
    hold: 4 s
  - say: In a square! Now every strip is used ${scene.other.shown.group} times. We ask for just as many, and only ${scene.other.tiles_distinct} are different. It's the idea of a tile all over again, one level up.
    show: sharing
    with: {versus: true}
    claim: [scene.other.tiles_distinct < scene.tiles_distinct, scene.other.shown.group ** 2 == scene.in_flight]
  - say: We can't choose which program starts when. But we can choose which tile each ID means. So number them like this. Go down a little way, step across, and go down again, until a whole band is done.
    show: order
    with: {versus: true}
  - say: Here's the arithmetic, for one program. A band is a group of rows, times the tiles in a row. Divide your ID by that, and you know which band you're in.
    show: order
    with: {line: band, program: 22, versus: true}
  - say: Skip the bands above, and the remainder says how far down this one you are.
    show: order
    with: {line: down, program: 22, versus: true}
  - say: And each time a group is used up, we move one step across. The rest of the kernel doesn't change.
    show: order
    with: {line: across, program: 22, versus: true}
  - say: At full size, plain order should read the tall matrix again for every column of tiles, which makes ${scene.sizes.m * scene.sizes.k * 2 B * scene.sizes.n / scene.sizes.bn | about}. And the chip's counters say ${scene.counted_reads | about}.
    show: repeats
    with: {counted: true}
    when: scene.is_counted and scene.other.is_counted
  - say: Grouping divides that by ${scene.counted_reads / scene.other.counted_reads | 2 digits}.
    show: repeats
    with: {counted: true, versus: true, against: true}
    when: scene.is_counted and scene.other.is_counted
  - say: And that makes it ${times_as(scene.time / scene.other.time, "fast")}. Don't expect that on every shape, though. Saving trips only saves time if memory was what you were waiting for.
    show: gaps
    with: {ratio: [2, 1]}
    when: scene.all_timed
    claim: scene.other.time < scene.time
  - say: At full size, the programs ask for ${scene.other.requested_bytes | about}, in either order. What changes is how much of that L2 can answer. And that saves time only if memory was what you were waiting for.
    show: repeats
    with: {versus: true}
    when: not scene.all_timed
