# yaml-language-server: $schema=../schema/storyboard.json
id: independence
title: Who has to wait for whom?
scene: independence
beats:
  - say: To see when they can, draw each addition as a dot, with arrows from whatever it needs.
    show: flat
  - say: No arrow runs from one dot to another, so any order gives the same answers. They are independent.
    show: any_order
  - say: Now change the loop. Square the previous answer, add the next number, and keep the last two digits.
    show: chain
  - say: There are just as many dots, but each needs the one before. This is a chain.
    show: in_order
  - say: Give each job ${scene.length} workers, one to a column, and let time run downward.
    show: workers
  - say: The independent sums all finish in one round.
    show: run_flat
  - say: The chain takes ${scene.recurrence.plan.rounds}, because in every round one worker works, and the others watch.
    show: run_chain
  - say: Totalling a list looks like a chain too. Can you find a quicker way?
    show: total
    hold: 3 s
  - say: Add in pairs, then pairs of pairs, and it's done in ${scene.pairwise_total.plan.rounds} rounds.
    show: tree
  - say: So what counts is the longest path of arrows. No crew, however large, can finish sooner than that.
    show: longest_path
