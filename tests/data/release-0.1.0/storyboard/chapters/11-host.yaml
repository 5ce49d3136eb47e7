# yaml-language-server: $schema=../schema/storyboard.json
id: host
title: A guest in the machine
scene: host
beats:
  - say: Start on the CPU's side, since your program does. This is an ordinary computer, with its RAM, and a drive for files.
    show: host
  - say: The GPU plugs in beside them, and brings a memory of its own. Programmers call the computer the host, and the GPU the device.
    show: device
  - say: Draw each link as wide as its bandwidth, the bytes it moves per second. The drive gets a hairline, and RAM gets a pipe.
    show: host_links
    claim: cpu.memory.bandwidth > 5 * server.ssd.bandwidth
  - say: On the same scale, here is the GPU's link to its own memory, ${gpu.memory.bandwidth}.
    show: memory_link
  - say: And between host and device there is only this, a link called PCIe.
    show: bridge
  - say: Let's time our two lists, with ${scene.length} numbers in each. Just reading them off the drive takes ${scene.load.time}.
    show: load
  - say: Now start the clock. First, both lists are copied across to the GPU's memory, which takes ${scene.copy_in.time}.
    show: copy_in
  - say: Next, the CPU tells the GPU which function to run. That function is called a kernel, and launching it takes about ${gpu.launch_overhead}.
    show: launch
  - say: The lanes pull in both lists and write out every sum, all in ${scene.add_time}.
    show: compute
  - say: The answers are still on the device, so they have to be copied back.
    show: copy_out
  - say: Look at where the time went. The adding is this green stripe, ${scene.add_time / scene.total | %, 2 digits} of the whole. The rest is travel.
    show: share
    claim: gpu.launch_overhead < scene.total / 20
  - say: On a real ${gpu.short_name}, copies ran slower still, at ${gpu.measured.host_copy.to_device | 2 digits}, partly because the link also carries addresses and checks.
    show: measured
    when: gpu.measured.has_host_copy
    claim: gpu.measured.host_copy.to_device < gpu.pcie.bandwidth
  - say: The CPU could have added the lists where they lay, in as little as ${scene.cpu_time}. ${"The GPU lost" if scene.cpu_time < scene.total else "Even so, the GPU won"}.
    show: cpu_alone
  - say: So copy once, and leave the data there. Over ${scene.passes} passes, the trip is paid for only once, and the GPU is ${scene.gain | 2 digits} times as fast.
    show: stay
    claim: scene.gain > 1
  - say: Still, every byte has to come in through that one thin link. What sets its speed?
    show: narrows
