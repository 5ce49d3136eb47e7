# yaml-language-server: $schema=../schema/storyboard.json
id: latency-throughput
title: Two kinds of fast
scene: latency-throughput
with:
  distance: 20
  crowd: 120
  car_speed: 120
  car_seats: 4
  bus_speed: 60
  bus_seats: 40
beats:
  - say: A crowd needs to travel ${scene.distance} kilometres. Which is faster, a car or a bus?
    show: roads
  - say: The car does ${scene.car_speed} kilometres an hour, with ${plural(scene.car_seats, "seat")}. The bus manages only ${scene.bus_speed}, but it seats ${scene.bus_seats}.
    show: board
    claim: scene.bus_speed < scene.car_speed
  - say: Off they go. The car pulls away, and it's there in ${scene.car.latency | 2 digits} minutes.
    show: first_arrival
  - say: The bus takes ${scene.bus.latency | 2 digits}. That wait, for one trip, is called latency, and the car wins it.
    show: latency
  - say: But run it again, and count who arrives. The car brings ${scene.car_seats}. Then the bus brings ${scene.bus_seats} at once.
    show: chart
  - say: The car dashes back and forth, a handful at a time, while the bus plods along and moves the whole crowd.
    show: race
    claim: scene.bus.finish < scene.car.finish
  - say: The slope of each staircase is its throughput. Counting the drive back, that's ${scene.car.throughput} people an hour by car, and ${scene.bus.throughput} by bus.
    show: throughput
  - say: Yet with just one carload to move, the bus runs nearly empty, and still loses to the car's ${scene.car.latency | 2 digits} minutes.
    show: small_group
    claim: scene.car_seats * 4 <= scene.bus_seats
  - say: A CPU is the car, built for latency. A GPU is the bus, and it only pays if you can fill the seats.
    show: chips
