# yaml-language-server: $schema=../schema/storyboard.json
id: independence
title: Who has to wait for whom?
scene: independence
beats:
  - say: Draw each addition as a dot, with arrows from whatever it needs. Here, that's just two numbers.
    show: flat
  - say: No arrow runs from one dot to another. Do them in any order, and the answers are the same. They are independent.
    show: any_order
  - say: Now change the loop. Square the previous answer, add the next number, and keep the last two digits.
    show: chain
  - say: There are just as many dots, but each needs the one before. This is a chain.
    show: in_order
  - say: Give each job ${scene.length} workers, one to a column, and let time run downward.
    show: workers
  - say: The independent sums all finish in one round.
    show: run_flat
  - say: The chain takes ${scene.recurrence.plan.rounds}. In every round, one worker works, and the others watch.
    show: run_chain
  - say: Some chains can be broken. Totalling a list looks like one.
    show: total
  - say: But add in pairs, then pairs of pairs, and ${scene.pairwise_total.plan.rounds} rounds are enough.
    show: tree
  - say: No job can finish sooner than its longest path of arrows. So how much can extra workers buy?
    show: longest_path
