# yaml-language-server: $schema=../schema/storyboard.json
id: flash-result
title: What FlashAttention saves
scene: flash-result
with:
  heads: ${32 if gpu.memory.capacity >= 9 GiB else 8}  # As in attention-memory.
beats:
  - say: So what have we gained? First, we've lost nothing. Both ways work out every score, and apart from rounding, they give the same answer.
    show: same
  - say: And we need far less room. The squares grow like N squared, but we keep just their thin edges, which grow like N.
    show: footprint
  - say: Now, you might object that every block rereads all the keys and values, and you'd be right. Together they ask for ${scene.asked_for | GB, 2 digits}.
    show: traffic
    claim: scene.full.tiled.query_tiles > 1
  - say: But they want the same numbers at about the same time. So at this length, the L2 cache can answer${"" if 4 * scene.full_tokens * scene.full_head_size * 1 B * min(scene.heads, ceil(gpu.sms / scene.full.tiled.query_tiles)) < gpu.l2 else " as long as they keep in step"}, and main memory sees ${"just" if scene.contest.counted else "as little as"} ${scene.contest.flash_traffic | GB, 2 digits}.
    show: cache
    claim: [4 * scene.full_tokens * scene.full_head_size * 1 B < gpu.l2, scene.contest.saving > 4]
  - say: Let's put a meter on it, and run our article the standard way. Out, back, out, and back again. ${"On a real card, that's" if scene.contest.counted else "That's at least"} ${scene.contest.standard_traffic | GB}.
    show: standard_bytes
  - say: With FlashAttention-2, the squares never make the trip. It ${"moves" if scene.contest.counted else "could move as little as"} ${scene.contest.flash_traffic | GB, 2 digits}. That's one byte in ${scene.contest.saving | 2 digits}.
    show: flash_bytes
  - say: Race them, on one clock. ${"Ours is" if scene.contest.timed else "At best, ours is"} done in ${scene.contest.flash_time | 2 digits}, while the standard way takes ${scene.contest.standard_time | 2 digits}.
    show: race_time
    hold: 1 s
  - say: That flatters us, because PyTorch's softmax is slow here. It takes ${scene.softmax_share | %, 2 digits} of the time, and doesn't even fill the pipe.
    show: slow_softmax
    when: scene.has_kernel_times
    claim: scene.softmax_share * scene.contest.standard_time > 0.7 * scene.fair.standard_time
  - say: So be generous. Fill the pipe, and let the standard way run perfectly. It still needs ${scene.fair.standard_time | 2 digits}.
    show: perfect
    when: scene.has_timings
    claim: scene.fair.standard_time < scene.contest.standard_time
  - say: No tuning could catch us. ${"We're" if scene.contest.timed else "On paper, we're"} ${times_as(scene.fair.gain, "fast")} as its very best, on the same chip. All we changed is where the bytes went.
    show: verdict
    when: scene.fair.gain > 1.05
    hold: 1.5 s
  - say: So on paper, it's a draw. This chip's arithmetic is so slow, beside its memory, that the trips could hide behind it. What we've won here is the room.
    show: verdict
    when: scene.fair.gain <= 1.05
    claim: scene.fair.gain > 0.95
    hold: 1.5 s
  - say: On the roofline, fewer bytes have carried us ${"to the right, but no kernel can rise above the roof" if not scene.crosses_ridge else "up the slope and past the ridge. Memory is no longer the limit" if scene.asked_for / gpu.l2_bandwidth < 2 * scene.full.tiled.time_floor else "past the ridge. But with an L2 this slow, the rereads would hold us back"}.
    show: least_time
  - say: And there's more to win. We reach ${scene.share_of_roof | %, 2 digits} of that roof${", and newer kernels get closer" if scene.has_faster_kernel else ""}.
    show: real_speed
    when: scene.has_timings
    claim: scene.share_of_roof < 90%
