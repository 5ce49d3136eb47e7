# yaml-language-server: $schema=schema/storyboard.json
format: 1
title: GPUs for ML engineers
gpu: h100-sxm
chapters:
  - track/01-matmul-cells.yaml
  - track/02-launch-overhead.yaml
  - track/03-ecosystems.yaml
  - track/04-thread-hierarchy.yaml
  - track/05-simt.yaml
  - track/06-waves.yaml
  - track/07-memory-hierarchy.yaml
  - track/08-latency-hiding.yaml
  - track/09-roofline.yaml
  - track/10-coalescing.yaml
  - track/11-bank-conflicts.yaml
  - track/12-intensity.yaml
  - track/13-tiled-matmul.yaml
  - track/14-tensor-core.yaml
  - track/15-precision.yaml
  - track/16-fusion.yaml
  - track/17-threads-vs-tiles.yaml
  - track/18-software-stack.yaml
  - track/19-graph-fusion.yaml
