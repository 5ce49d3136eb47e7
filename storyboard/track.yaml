# yaml-language-server: $schema=schema/storyboard.json
format: 1
title: GPUs for ML engineers
gpu: h100-sxm
chapters:
  - part: Why GPUs
  - track/01-matmul-cells.yaml
  - track/02-launch-overhead.yaml
  - track/03-ecosystems.yaml
  - part: Execution model
  - track/04-thread-hierarchy.yaml
  - track/05-simt.yaml
  - track/06-waves.yaml
  - part: Memory hierarchy
  - track/07-memory-hierarchy.yaml
  - track/08-latency-hiding.yaml
  - part: The roofline
  - track/09-roofline.yaml
  - part: Access patterns
  - track/10-coalescing.yaml
  - track/11-bank-conflicts.yaml
  - part: Tiling and matmul
  - track/12-intensity.yaml
  - track/13-tiled-matmul.yaml
  - part: Tensor cores
  - track/14-tensor-core.yaml
  - track/15-precision.yaml
  - part: Fusion
  - track/16-fusion.yaml
  - part: Triton and compilers
  - track/17-threads-vs-tiles.yaml
  - track/18-software-stack.yaml
  - track/19-graph-fusion.yaml
