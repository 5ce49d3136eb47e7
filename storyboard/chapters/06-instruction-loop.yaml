# yaml-language-server: $schema=../schema/storyboard.json
id: instruction-loop
title: Turn up the clock
scene: instruction-loop
beats:
  - say: To do the whole list on that machine, you'd write a loop.
    show: loop
  - say: Leave out its counting, and it unrolls into a tape of those same four instructions.
    show: unroll
  - say: The clock pulls the tape through, and each store lands one more answer.
    show: run
  - say: At one tick a second, ${scene.pairs} pairs would keep us here for about ${scene.slow_years | 2 digits} years.
    show: slow_clock
  - say: So turn it up. A thousand. A million. At ${"a real CPU's" if cpu.boost_clock <= 6 GHz else "our imagined CPU's"} ${cpu.boost_clock * 1 s | 2 digits} ticks a second, our toy is done in ${scene.real_time | 2 digits}.
    show: speed_up
  - say: Overlap the moves, as real cores do, and one pair's ${scene.ticks_per_pair} ticks become ${scene.overlapped_ticks}.
    show: overlap
  - say: Why not turn the dial further? Heat. To tick ${times_as(scene.push, "fast")} takes roughly ${times_the(scene.push, "voltage")}, and a tick's heat goes as voltage squared.
    show: one_tick
  - say: So ${times_the(scene.push, "ticks")}, each ${times_as(scene.tick_heat, "hot")}, makes roughly ${scene.heat | 2 digits} times the heat.
    show: heat
    claim: scene.heat > scene.push
  - say: For that much heat, we could run ${scene.tapes} ordinary tapes side by side. But that's a different kind of fast.
    show: many_tapes
