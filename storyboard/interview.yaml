# yaml-language-server: $schema=schema/storyboard.json
format: 1
title: Four GPU interview questions, answered with numbers
gpu: h100-sxm
chapters:
  - part: The memory hierarchy
  - interview/01-hierarchy.yaml
  - interview/02-occupancy.yaml
  - interview/03-hiding.yaml
  - part: Tiling
  - interview/04-tiling.yaml
  - part: FlashAttention
  - interview/05-traffic.yaml
  - interview/06-flash.yaml
  - interview/07-backward.yaml
  - part: The roofline
  - interview/08-roofline.yaml
