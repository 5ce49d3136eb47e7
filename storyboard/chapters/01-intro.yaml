# yaml-language-server: $schema=../schema/storyboard.json
id: intro
title: One sum, ${"trillions" if gpu.peak.fp32 > 4 TFLOP/s else "billions"} of times
scene: intro
with:
  words: [mat, sofa, roof, moon, soup]
labels:
  # Lanes get their name three chapters on.
  lanes: calculators
  on_the_die: calculators on one ${gpu.short_name}
beats:
  - say: Nobody painted this picture. Every pixel of it was calculated.
    show: pixels
  - say: Move the light, and all ${scene.pixels | 2 digits} need calculating again. A game does that for millions, sixty times a second.
    show: relight
  - say: Look at just one. Three numbers say which way the surface faces, and three more point to the light.
    show: one_pixel
  - say: Multiply them in pairs and add up, and you know how brightly this spot is lit.
    show: pixel_sum
  - say: Now for a very different job. A language model is choosing its next word.
    show: prompt
  - say: It boils the text down to a list of numbers, and keeps another list for every word it knows.
    show: weights
  - say: Multiply them in pairs and add up, and each word has a score. The winner is "${scene.answer}".
    show: scores
  - say: "It's the same sum. One small step, over and over: multiply two numbers, and add to a total."
    show: same_sum
  - say: And since no pixel or word has to wait for another, why work them out one at a time?
    show: many_sums
  - say: Give each sum a tiny calculator of its own, and pack ${gpu.sm.fp32_lanes} of them into a group.
    show: lanes
  - say: Then fill a chip with groups. This is a GPU, the ${gpu.short_name}, with ${gpu.fp32_lanes | about} calculators.
    show: whole_die
  - say: Hand each one a pixel, or a word, and together they take ${scene.steps_a_second} steps a second.
    show: rate
    claim: scene.steps_a_second > 2e9
  - say: Yet a perfectly correct program can leave ${scene.waiting_share | %, 2 digits} of them waiting.
    show: waiting
    claim: gpu.sms > 1
  - say: We're going to find out why, and what it takes to keep this chip busy.
    show: all_lit
