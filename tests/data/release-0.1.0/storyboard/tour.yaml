# yaml-language-server: $schema=schema/storyboard.json
format: 1
title: A tour of the GPU in seven pictures
gpu: h100-sxm
chapters:
  - tour/1-nvlink.yaml
  - tour/2-sm.yaml
  - tour/3-simt.yaml
  - tour/4-sram-dram.yaml
  - tour/5-hbm.yaml
  - tour/6-roofline.yaml
  - tour/7-flash-tiles.yaml
