# yaml-language-server: $schema=../schema/storyboard.json
id: window
title: "Test it, and then your turn"
scene: board
items:
  plain: {code: kernels/attention.py, lines: 47-51}
  test: {code: kernels/attention.py, lines: 54-59}
  rule:
    formula: '"new" = "old" dot e^("top" - "new top") + "this tile"'
    terms: {'e^("top" - "new top")': the fade}
  exercise: {code: kernels/exercises/window.py, lines: 21-27, caption: kernels/exercises/window.py}
beats:
  - say: Our first attempt ran, and gave perfectly plausible numbers. So check against something too simple to be wrong.
    show: plain
  - say: Here's plain attention, with the whole square of scores.
    focus: plain.48-51
  - say: Run that in double precision, on several tiles' worth of tokens, since one tile would never need a fade.
    show: test
    focus: test.55
  - say: And try huge queries too, to make the top leap about.
    focus: test.56-59
  - say: So one loop can do both. It's our matrix product, with one new habit. Before you add to the past, fade it.
    show: rule
    focus: rule.e^("top" - "new top")
  - say: Now make it yours. Many models let a token see only a window of recent ones. Change the mask until the answer's right.
    show: exercise
    focus: exercise.24
  - say: Then move the start of the loop, and watch the arithmetic fall.
    focus: exercise.22
