# yaml-language-server: $schema=../schema/storyboard.json
id: puzzle
title: A prediction that fails
scene: board
join: true
items:
  die: {diagram: die, caption: "${plural(my.cards, gpu.short_name)}"}
  model: {number: "${my.weights}", caption: weights, color: off_chip}
  work: {number: "${my.work}", caption: for one token}
  hope:
    number: ${my.hope | tokens/s}
    terms: {peak: arithmetic, work: for one token}
    color: lanes
  speeds:
    bars:
      what the arithmetic allows: {value: "${my.hope | tokens/s}", color: lanes}
      what a reply can reach: {value: "${my.ceiling | tokens/s}", color: waste}
  ask: {text: "What did we *leave out*?"}
beats:
  - say: Let's try to predict its speed, on ${plural(my.cards, gpu.short_name)}.
    show: die
    claim: my.size < my.cards * gpu.memory.capacity
  - say: Our model has ${my.weights | about} weights, the numbers that it learned in training.
    show: [die, model]
  - say: It writes in tokens, which are words or pieces of words. To choose one, it multiplies by each weight, and adds the result to a total. Two operations a weight makes ${my.work | about}.
    show: [die, work.working]
  - say: It sounds like a lot, but we can do ${my.peak | about}. Divide, and we should get ${my.hope | tokens/s, about}.
    show: [die, hope.working]
  - say: That's something like ${my.hope * 1 s / 500 | 1 digits} pages a second! Yet however well you program it, a reply written this way won't get far past ${my.ceiling | tokens/s, 2 digits}.
    show: speeds
    claim: my.ceiling * 10 < my.hope
  - say: Our sum was right, so we must have left something out. What has to happen to a weight before we can multiply by it?
    show: [die, ask]
    hold: 2.5 s
  - say: It has to get there. The weights live in these memory chips, off to the side, because the processor itself has room for hardly any of them.
    show: die
    focus: die.memory
    claim: my.cards * (gpu.l2 + gpu.sms * gpu.sm.l1_and_shared) * 10 < my.size
