# yaml-language-server: $schema=../schema/storyboard.json
id: order
title: Who works beside whom
scene: kernel
with: {launch: kernels/matmul-tall-plain.yaml, versus: kernels/matmul-tall.yaml, in_flight: 16}
labels: {first: plain order, second: grouped, rival_1: plain order, rival_2: grouped}
beats:
  - say: The next trick looks like it can't possibly matter. We'll keep every program just as it is, and only change the order they start in. To see why, take a tall product, like a long batch of tokens going through a layer.
    show: arrays
  - say: Programs start roughly in order of their IDs, first axis first. Say ${scene.in_flight} fit on the chip at once. They run down one column of the answer. They all share one strip of the second matrix, but each needs its own strip of the first.
    show: sharing
  - say: Shared strips are cheap, because whoever asks first pulls them into the L2 cache for the rest. It's the different ones that cost a trip to main memory. So where would you put these ${scene.in_flight} programs, to need the fewest?
    hold: 4 s
  - say: In a square! Now every strip is used ${scene.other.shown.group} times. We ask for just as many, and only ${scene.other.tiles_distinct} are different. It's the idea of a tile all over again, one level up.
    show: sharing
    with: {versus: true}
    claim: [scene.other.tiles_distinct < scene.tiles_distinct, scene.other.shown.group ** 2 == scene.in_flight]
  - say: In code, we launch one long line of programs, and each works out its own place. Cut the answer into bands, a group of tiles high. Dividing the ID by the size of a band tells us which one we're in.
    show: code
    with: {line: pid, to: band, versus: true}
  - say: The remainder walks down within the band, and each time it wraps round, we move one step across.
    show: code
    with: {line: down, to: across, versus: true}
  - say: So we go down a little way, across, and down again. Whichever programs are in flight, they're always huddled together.
    show: grid
    with: {versus: true}
  - say: At full size, plain order should read the tall matrix again for every column of tiles, which makes ${scene.sizes.m * scene.sizes.k * 2 B * scene.sizes.n / scene.sizes.bn | about}. The chip's counters say ${scene.counted_reads | about}. Grouped, they say ${scene.other.counted_reads | about}.
    show: compare
    with: {figure: counted_reads}
    when: scene.is_counted and scene.other.is_counted
  - say: And that makes it ${times_as(scene.time / scene.other.time, "fast")}. Don't expect that on every shape, though. Saving trips only saves time if memory was what you were waiting for.
    show: contest
    when: scene.all_timed
    claim: scene.other.time < scene.time
