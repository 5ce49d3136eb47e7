# yaml-language-server: $schema=../schema/storyboard.json
id: cublas
title: Beside cuBLAS
scene: kernel
with:
  launch: kernels/matmul.yaml
  versus: kernels/matmul-large.yaml
  rivals:
    - kernels/matmul-cell.yaml
    - kernels/matmul-16.yaml
    - kernels/matmul-128.yaml
    - kernels/matmul-staged.yaml
    - kernels/matmul-grouped.yaml
    - kernels/matmul.yaml
labels:
  rival_1: a cell each
  rival_2: tiles of ${scene.rivals.matmul_16.sizes.bm}
  rival_3: tiles of ${scene.rivals.matmul_128.sizes.bm}
  rival_4: stages
  rival_5: grouped
  rival_6: tuned
  second: ours
  library: cuBLAS
beats:
  - say: Let's look back down the hill. We began with a cell each. Tiles made every load count, and stages hid the wait. Grouping did ${compare(scene.rivals.matmul_grouped.time, scene.rivals.matmul_staged.time, "harm", "some good", "next to nothing")} on this square, and tuning found the mix.
    show: ladder
    when: scene.all_timed
  - say: And here's cuBLAS. We're at ${scene.share_of_baseline | %, 2 digits} of its speed.
    show: ladder
    with: {baseline: true, ratio: [6, 7]}
    when: scene.all_timed
  - say: On matrices ${times_as(scene.other.sizes.n / scene.sizes.n, "wide")}, it's ${scene.other.share_of_baseline | %, 2 digits}. So if a plain product is all you want, call the library.
    show: gaps
    with: {versus: true, baseline: true, ratio: [1, 2]}
    when: scene.all_timed and scene.other.has_baseline
  - say: Let's look back. We began with a cell each. Tiles made every load count, stages hid the wait, grouping let neighbours share, and tuning found the mix.
    show: candidates
    when: not scene.all_timed
  - say: Nothing can beat ${scene.time_floor | about} here. Run the file on your own card, and it times cuBLAS beside you, which is a hard rival to catch.
    show: gaps
    when: not scene.all_timed
  - say: The reason to own these few lines is that you can change them. Say you want the totals clipped at eight. Add a line before the store, and the answer makes no extra trip to memory.
    show: dot
    with:
      until: stored
      cap: 8
      quote: |-
        acc = tl.minimum(acc, 8)
        tl.store(c_ptr + rows[:, None] * N + cols[None, :], acc)
