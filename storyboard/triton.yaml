# yaml-language-server: $schema=schema/storyboard.json
format: 1
title: Your first Triton kernels
gpu: h100-sxm
chapters:
  - triton/01-title.yaml
