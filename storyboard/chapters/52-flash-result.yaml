# yaml-language-server: $schema=../schema/storyboard.json
id: flash-result
title: What FlashAttention saves
scene: flash-result
join: true
beats:
  - say: So what have we gained? Let's run our article both ways, with a meter on main memory. ${"On a real card, the standard way moves" if scene.contest.counted else "The standard way has to move"} ${scene.contest.standard_traffic | GB}.
    show: standard_bytes
  - say: Now our kernel, FlashAttention-2. It ${"moves" if scene.contest.counted else "could move as little as"} ${scene.contest.flash_traffic | GB, 2 digits}. That's why it's fast. The squares never make the trip.
    show: flash_bytes
    claim: scene.contest.saving > 4
  - say: It needs less room, too. The squares grow like N squared, but we keep just their thin edges, which grow like N.
    show: footprint
  - say: Now, you might object that every block rereads all the keys and values, and you'd be right. Those thin strips add up to whole squares again.
    show: traffic
    claim: scene.full.tiled.rereads > scene.full.standard.scores
  - say: But the blocks want the same strips at about the same time. So the L2 cache can answer them, and main memory hardly hears of it.
    show: cache
    claim: 4 * scene.full_tokens * scene.full_head_size * 1 B < gpu.l2
  - say: On the roofline, fewer bytes carry us ${"up the slope and past the ridge. Now arithmetic is the limit, so the time can't fall as far as the traffic did" if scene.crosses_ridge else "to the right, but no kernel can rise above the roof"}.
    show: least_time
  - say: And we saved no arithmetic at all. Both ways work out every score, and apart from rounding, they give the same answer.
    show: exact
  - say: Time for a race. PyTorch's softmax is unusually slow at our article's length, which would flatter us. So to be fair, we'll use ${scene.fair.tokens | 2 digits} tokens.
    show: start_line
    when: scene.fair.timed and scene.contest.gain > 1.2 * scene.fair.gain
  - say: Time for a race, on one clock, with ${scene.fair.tokens | 2 digits} tokens.
    show: start_line
    when: not (scene.fair.timed and scene.contest.gain > 1.2 * scene.fair.gain)
  - say: At this length, it's ${scene.fair.flash_traffic | GB, 2 digits} against ${scene.fair.standard_traffic | GB, 2 digits}. And ${"on a real card" if scene.fair.timed else "at best"}, FlashAttention-2 is done in ${scene.fair.flash_time | 2 digits}, while the standard way takes ${scene.fair.standard_time | 2 digits}.
    show: race_time
  - say: That's ${scene.fair.gain | 2 digits} times the speed, from the same chip, doing the same sums. All we changed is where the bytes went.
    show: verdict
    claim: scene.fair.gain > 1.05
    hold: 1.5 s
