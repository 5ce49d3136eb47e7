# yaml-language-server: $schema=../schema/storyboard.json
id: prompt
title: Reading and writing
scene: board
items:
  machine:
    diagram: pipe
    jobs:
      one reply: ${my.one.decode}
      a prompt: ${my.one.prefill}
      a batch of replies: ${my.brief.decode}
  ask: {text: "Then why is the *prompt* so quick?"}
  starved: {text: "*memory-bound*", color: off_chip}
  fed: {text: "*compute-bound*", color: lanes}
  times:
    bars:
      to read them: {value: "${my.one.prefill.time_floor}", color: lanes}
      to write them: {value: "${my.prompt / my.ceiling}", color: link}
    race: true
    caption: ${my.prompt | exact} tokens, at best
  idea: {text: "Whose tokens *don't wait* for yours?"}
beats:
  - say: Here's a card in the middle of a reply. The pipe from memory is full, and the arithmetic is busy ${my.one.decode.share_of_peak | %, 1 digits} of the time.
    show: machine.one reply
  - say: We say that it's memory-bound.
    show: [machine.one reply, starved]
    claim: my.one.decode.memory_bound
  - say: But wait. The pages that you pasted in, your prompt, went through the very same weights. How did they get away with it?
    show: [machine.one reply, ask]
    hold: 2 s
  - say: They were already written. No token had to wait for the one before, so each weight was fetched once, and used on all of them.
    show: machine.a prompt
  - say: Now the arithmetic sets the pace. That's compute-bound.
    show: [machine.a prompt, fed]
    when: not my.one.prefill.memory_bound
  - say: Ours is so short that memory still sets the pace. With a longer one, the arithmetic would, and that's called compute-bound.
    show: [machine.a prompt, starved]
    when: my.one.prefill.memory_bound
  - say: Let's race them. Reading ${my.prompt | about} tokens could take ${my.one.prefill.time_floor | about}. Writing as many takes ${my.prompt / my.ceiling | about}, for much the same arithmetic.
    show: times
  - say: So to speed up writing, we need more tokens that don't depend on each other. Your own reply has none to offer. Where else could we look?
    show: [machine.one reply, idea]
    hold: 2 s
  - say: In other people's replies. Serve ${my.batch} requests together, as a batch, and one trip through the weights gives every one of them a token. It looks almost free.
    show: machine.a batch of replies
    claim: my.brief.decode.time_floor < 2 * my.one.decode.time_floor
