# yaml-language-server: $schema=../schema/storyboard.json
id: candidates
title: Five candidates
scene: kernel
with:
  launch: kernels/matmul.yaml
  rivals:
    - kernels/matmul-64x64.yaml
    - kernels/matmul-64x256.yaml
    - kernels/matmul-grouped.yaml
    - kernels/matmul-128x256.yaml
    - kernels/matmul.yaml
labels:
  rival_1: ${scene.rivals.matmul_64x64.sizes.bm} × ${scene.rivals.matmul_64x64.sizes.bn}, ${plural(scene.rivals.matmul_64x64.stages, "stage")}
  rival_2: ${scene.rivals.matmul_64x256.sizes.bm} × ${scene.rivals.matmul_64x256.sizes.bn}, ${plural(scene.rivals.matmul_64x256.stages, "stage")}
  rival_3: ${scene.rivals.matmul_grouped.sizes.bm} × ${scene.rivals.matmul_grouped.sizes.bn}, ${plural(scene.rivals.matmul_grouped.stages, "stage")}
  rival_4: ${scene.rivals.matmul_128x256.sizes.bm} × ${scene.rivals.matmul_128x256.sizes.bn}, ${plural(scene.rivals.matmul_128x256.stages, "stage")}
  rival_5: ${scene.sizes.bm} × ${scene.sizes.bn}, ${plural(scene.stages, "stage")}
beats:
  - say: First, our prediction. If every byte came from memory just once, it would be used for ${scene.work.intensity | number, about} operations. So the limit is the tensor cores, and at their very best they need ${scene.time_floor | about}.
    show: roofline
    claim: not scene.work.memory_bound
  - say: Here are the candidates, on one clock. They're all sensible, and still the slowest takes ${times_as(scene.longest_time / scene.shortest_time, "long")} as the winner.
    show: contest
    when: scene.all_timed
  - say: An H100 picks ${scene.sizes.bm} by ${scene.sizes.bn}, with ${plural(scene.stages, "stage")}. One program all but fills an SM. So much for keeping lots of warps around! When you fetch ahead, you don't need them.
    show: sm
    when: scene.all_timed and scene.time == scene.shortest_time and scene.programs_per_sm == 1
  - say: Which candidate wins depends on the card, and only a timing on that card can tell you. They can all look sensible, and still be far apart.
    show: all_programs
    when: not scene.all_timed
  - say: A trace can still count what each asks for. For this one, it's ${scene.requested_bytes | about}, most of which we hope to find in L2.
    show: traffic
    when: not scene.all_timed
