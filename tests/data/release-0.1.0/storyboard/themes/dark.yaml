# Colours by role. A role keeps its colour through the whole lecture, in shapes and in words.
format: 1
colors:
  background: "#0E1117"
  panel: "#181E2A"
  edge: "#2E374B"       # faint outlines and grid lines
  text: "#E8ECF4"
  secondary: "#9AA5BA"  # quieter text
  idle: "#5B6782"
  lanes: "#5AD18A"      # arithmetic lanes, useful work
  tensor: "#B48CFF"     # tensor cores
  waste: "#FF6B5E"      # waste, stalls
  on_chip: "#FFC24B"    # registers, shared memory, caches
  off_chip: "#4DA3FF"   # DRAM
  control: "#FF8AC2"    # control, schedulers
  link: "#3FD9D9"       # links, data in flight
