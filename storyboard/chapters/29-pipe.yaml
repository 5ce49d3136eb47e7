# yaml-language-server: $schema=../schema/storyboard.json
id: pipe
title: A long, wide pipe
scene: pipe
join: true
beats:
  - say: Picture that road as a pipe. Its length is the latency, the time that one load takes, and that comes to ${scene.latency | hedged}.
    show: length
  - say: Here's something that ought to bother you. Suppose we ask for a number, wait for it, and then ask for the next. We'd get ${scene.trickle | about}, which would embarrass a memory stick.
    show: one_at_a_time
    claim: scene.trickle < 60 MB/s
  - say: Yet the data sheet promises ${gpu.memory.bandwidth}. Both figures are true. How can that be?
    show: puzzle
    hold: 3 s
  - say: Nobody said we had to wait. Loads can follow one behind another, and many abreast. Watch the white one. It's as slow as ever, but once the first have arrived, they keep on arriving. That width is the bandwidth.
    show: width
  - say: So how much is inside? Length times width gives ${scene.in_flight | hedged}, all asked for and not yet delivered. These are the bytes in flight, and the rule is called Little's law.
    show: volume
  - say: The catch is that memory sends nothing unless it's asked. Keep just ${scene.share | %} of that in flight, and we get ${scene.partial_bandwidth | about}, from the very same hardware.
    show: starved
  - say: And a full pipe takes a lot of asking. Each of these dots is a whole crowd of numbers. Altogether, ${scene.loads | about} have to be on order at every instant.
    show: orders
  - say: The chip holds ${scene.threads | about} threads. With one load each, they ${"fill it" if scene.threads >= scene.loads else "nearly fill it" if scene.threads > 0.8 * scene.loads else "still can't fill it"}. That's the deeper reason for so many threads. Somebody has to keep placing orders.
    show: every_thread
