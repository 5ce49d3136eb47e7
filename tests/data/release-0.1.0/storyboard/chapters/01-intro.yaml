# yaml-language-server: $schema=../schema/storyboard.json
id: intro
title: One sum, trillions of times
scene: intro
beats:
  - say: Nobody painted this picture. Every pixel of it was calculated.
    show: pixels
  - say: Move the light, and they all need calculating again. A game does that for millions of pixels, sixty times a second.
    show: relight
  - say: Look at just one. Three numbers say which way the surface faces, and three more point to the light.
    show: one_pixel
  - say: Multiply them in pairs, and add up. That tells you how brightly this spot is lit.
    show: pixel_sum
  - say: Now for a very different job. A language model is choosing its next word.
    show: prompt
  - say: It boils the text down to a list of numbers, and keeps another list for every word it knows.
    show: weights
  - say: Multiply them in pairs, and add up, and each word has a score. The winner is "${scene.answer}".
    show: scores
  - say: The two jobs are the same sum. One small step, over and over. Multiply two numbers, and add to a total.
    show: same_sum
  - say: And no pixel has to wait for another. Nor does any word's score. So why work them out one at a time?
    show: many_sums
  - say: Give each sum a tiny calculator of its own, called a lane. Pack ${gpu.sm.fp32_lanes} lanes into a group.
    show: lanes
  - say: Then fill a chip with groups. This is a GPU, the ${gpu.short_name}, with ${gpu.fp32_lanes} lanes.
    show: whole_die
  - say: Hand each one a pixel, or a word, and together they can take ${scene.steps_a_second} of those steps a second.
    show: rate
    claim: scene.steps_a_second > 2e12
  - say: Yet a perfectly correct program can leave nearly all of them waiting.
    show: waiting
  - say: By the end of this lecture you will know why, and what it takes to light up every lane.
    show: all_lit
