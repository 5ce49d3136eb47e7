# The roles of dark.yaml as inks on paper. Each is deep enough to be read as text on its own tint.
format: 1
colors:
  background: "#FDFDFB"
  panel: "#F0F2F6"
  edge: "#C9D0DC"       # faint outlines and grid lines
  text: "#12161F"
  secondary: "#465064"  # quieter text
  idle: "#8A94A8"
  lanes: "#056435"      # arithmetic lanes, useful work
  tensor: "#6733CF"     # tensor cores
  waste: "#BA1F1A"      # waste, stalls
  on_chip: "#8A4B00"    # registers, shared memory, caches
  off_chip: "#0A53BC"   # DRAM
  control: "#B0186E"    # control, schedulers
  link: "#006673"       # links, data in flight
