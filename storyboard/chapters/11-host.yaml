# yaml-language-server: $schema=../schema/storyboard.json
id: host
title: A guest in the machine
scene: host
beats:
  - say: Here's a puzzle. You buy a GPU, hand it our two lists, and time it. Does it win? Start with an ordinary computer, with its RAM, and a drive.
    show: host
  - say: The GPU is a guest here, and brings its own memory, which we'll call main memory. The computer is the host, and the GPU is the device.
    show: device
  - say: Let's draw each link as wide as its bandwidth, the bytes it moves per second. The drive gets a hairline, and RAM gets a pipe.
    show: host_links
    claim: cpu.memory.bandwidth > 4 * server.ssd.bandwidth
  - say: On the same scale, this is the GPU's link to main memory.
    show: memory_link
  - say: And this, PCIe, is all that joins the two. So make a guess. With ${scene.length} numbers in each list, where will the time go?
    show: bridge
    hold: 3 s
  - say: Start the clock. Both lists have to be copied across, and that takes ${scene.copy_in.time | 2 digits}.
    show: copy_in
  - say: The CPU launches the kernel, which takes ${gpu.launch_overhead | hedged}.
    show: launch
  - say: The lanes work out every sum in ${scene.add_time | 2 digits}.
    show: compute
  - say: And then the answers have to come all the way back.
    show: copy_out
  - say: Can you find the adding? It's this green stripe, ${scene.add_time / (scene.copy_in.time + scene.add_time + scene.copy_out.time) | %, 2 digits} of the whole. The rest was travel.
    show: share
    claim: gpu.launch_overhead < scene.total / 20
  - say: The CPU could have added the lists where they lay, in as little as ${scene.cpu_time | 2 digits}. ${"So the GPU lost" if scene.cpu_time < scene.total else "Even so, the GPU won"}.
    show: cpu_alone
  - say: The lesson is to copy once, and leave the data there. Make ${scene.passes} passes for one round trip, and the GPU is ${times_as(scene.gain, "fast")}.
    show: stay
    claim: scene.gain > 1
