# yaml-language-server: $schema=../schema/storyboard.json
id: math-per-byte
title: What is a byte worth?
scene: math-per-byte
beats:
  - say: We can weigh the two costs against each other, in time. On the left goes ${scene.size}, which takes about ${scene.move_time | 2 digits} to move.
    show: bytes
  - say: On the right goes one operation for each of those bytes. The lanes get through them all in ${scene.math_time | 2 digits}.
    show: one_operation
  - say: Moving and computing happen at once, so the slower one sets the pace. Here, the arithmetic hides entirely inside the wait.
    show: slower
    claim: scene.balance > 1
  - say: So pile more work onto the same bytes. The kernel takes no longer, and all this arithmetic is free.
    show: free
  - say: At about ${scene.balance | 2 digits} operations per byte, the two sides take equally long. This is the chip's balance point.
    show: balance
  - say: Past it, the scales tip. Now every extra operation costs time, and it is the bytes that ride for free.
    show: past
  - say: A real ${gpu.short_name} follows the same bend, up to ${ceil((scene.worst_slowdown - 1) * 100)}% slower, since peaks and overlap are never perfect.
    show: measured
    when: scene.has_measurements and scene.worst_slowdown < 1.3
    claim: scene.worst_slowdown > 1
  - say: "You can find the balance for any chip from its data sheet: divide peak arithmetic by bandwidth."
    show: ratio
  - say: An FP32 number is ${scene.number_bytes} bytes. So to keep the lanes busy, each number we move needs about ${scene.number_bytes * scene.balance | 2 digits} operations.
    show: per_number
  - say: On tensor cores, in ${scene.precision_name}, it takes ${"a full " if scene.tensor_balance > 2 * scene.balance else ""}${round(scene.tensor_balance)} operations to balance one byte. How many do real kernels have to offer?
    show: tensor
