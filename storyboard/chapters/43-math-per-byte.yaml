# yaml-language-server: $schema=../schema/storyboard.json
id: math-per-byte
title: What is a byte worth?
scene: math-per-byte
beats:
  - say: To find out, let's weigh the two costs against each other, in time. On the left goes ${scene.size}, which takes about ${scene.move_time | 2 digits} to move.
    show: bytes
  - say: On the right goes one operation for each of those bytes. Paired into multiply-adds, they take the lanes ${scene.math_time | 2 digits}.
    show: one_operation
  - say: Moving and computing happen at once, so the slower one sets the pace. Here, the arithmetic hides entirely inside the wait.
    show: slower
    claim: scene.balance > 1
  - say: So pile more work onto the same bytes. The kernel takes no longer. All this arithmetic is free.
    show: free
    claim: scene.balance > 2
  - say: Until, at about ${scene.balance | 2 digits} operations a byte, the scales come level. That's the lanes' balance point.
    show: balance
  - say: Past it, every extra operation costs time, and it's the bytes that ride for free.
    show: past
  - say: The measured dots have the same shape. Flat, and then a bend.
    show: measured
    when: scene.has_measurements and scene.worst_slowdown < 1.35
  - say: And that ${scene.balance | 2 digits} is on the data sheet, in disguise. It's just peak arithmetic, here in FP32, divided by bandwidth.
    show: ratio
  - say: Tensor cores, in ${scene.precision_name}, are ${times_as(scene.tensor_balance / scene.balance, "fast")}, so they balance at ${scene.tensor_balance | about} operations a byte.
    show: tensor
