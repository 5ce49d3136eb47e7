# yaml-language-server: $schema=../schema/storyboard.json
id: instruction-loop
title: Turn up the clock
scene: instruction-loop
beats:
  - say: You would write the whole job as a loop, which visits each position in turn.
    show: loop
  - say: Every pass is those same four instructions. Leave out the loop's own counting, and it unrolls into one long tape.
    show: unroll
  - say: The clock pulls the tape through the processor. Each time a store goes by, one more answer lands.
    show: run
  - say: At one tick a second, lists of ${scene.pairs} numbers would keep us here for about ${scene.slow_years | 2 digits} years.
    show: slow_clock
  - say: So turn it up. A thousand. A million. At a real CPU's ${cpu.boost_clock * 1 s} ticks a second, we're done in ${scene.real_time | 2 digits}.
    show: speed_up
  - say: Real processors also overlap their moves, fetching one instruction while they decode another. That saves most of the ticks.
    show: overlap
  - say: Why stop there? Heat. Faster ticks need a higher voltage, so ${"twice" if scene.push == 2 else scene.push}${"" if scene.push == 2 else " times"} the speed makes roughly ${scene.heat | 2 digits} times the heat.
    show: heat
  - say: That much heat could run ${scene.tapes} ordinary tapes side by side. But that is a different kind of fast.
    show: many_tapes
