# yaml-language-server: $schema=../schema/storyboard.json
id: cores-vs-lanes
title: When does the GPU win?
scene: cores-vs-lanes
with:
  # The same vehicles as in the chapter before.
  car_seats: 4
  bus_seats: 40
beats:
  - say: Now for real chips. Each passenger is a task, and each seat is a lane.
    show: vehicles
  - say: The car is a server CPU with ${cpu.cores} cores. Each core is a whole processor, with ${cpu.lanes_per_core} lanes of its own.
    show: cores
  - say: The bus is the ${gpu.short_name}. Its lanes come in big groups, and a whole group shares one small patch of control.
    show: lanes
  - say: Give each chip one small task. A CPU core sprints at ${cpu.boost_clock}, and is done almost at once.
    show: cpu_task
  - say: The GPU's lane ticks at ${gpu.clock}, and first the CPU has to launch the job. In all, it takes about ${scene.gpu_single / scene.cpu_single | 1 digits} times as long.
    show: gpu_task
    claim: scene.gpu_single > 2 * scene.cpu_single
  - say: Now add tasks. At first they just take empty seats. But soon the CPU is full, and has to make extra trips.
    show: more_tasks
  - say: The GPU barely notices. If neither chip ever waits for data, the lines cross at around ${scene.crossover | 2 digits} tasks.
    show: crossover
    when: scene.crossover > 0
  - say: Once both are full, the gap settles. On paper, the GPU does ${times_the(scene.lead, "arithmetic")}.
    show: full
  - say: But we assumed that the tasks can all board together. Can they?
    show: board_together
