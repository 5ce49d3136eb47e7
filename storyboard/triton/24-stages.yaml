# yaml-language-server: $schema=../schema/storyboard.json
id: stages
title: Fetching ahead
scene: kernel
with: {launch: kernels/matmul-128.yaml, versus: kernels/matmul-staged.yaml}
labels:
  arithmetic_unit: tensor cores
  rival_1: num_stages=${scene.stages}
  rival_2: num_stages=${scene.other.stages}
beats:
  - say: Big tiles have a side effect. With so few programs on an SM, there's hardly anyone to take over while we wait. And this loop does a lot of waiting.
    show: loop
  - say: It asks for its tiles, waits for them, multiplies, and only then asks for the next. The most expensive part of the chip spends its day looking down an empty road.
    show: stages
    claim: scene.stages == 1
  - say: But we know exactly which tiles come next. So order them early! Keep ${scene.other.stages} buffers, and while one is being used, the others are filling. Each trip is as slow as ever, and yet the waiting disappears.
    show: stages
    with: {versus: true}
    claim: scene.other.stages >= 3
  - say: You don't write any of that. Pass num_stages at the launch, and the compiler rearranges your loop. I'd been holding it at one. The price is shared memory, though there's still room for ${plural(scene.other.programs_per_sm, "program")}.
    show: sm
    with: {versus: true}
    when: scene.other.is_compiled
  - say: It's the same code, asking for the same bytes, and the time goes from ${scene.time | about} to ${scene.other.time | about}.
    show: contest
    when: scene.all_timed
