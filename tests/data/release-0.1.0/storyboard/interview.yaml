# yaml-language-server: $schema=schema/storyboard.json
format: 1
title: Four GPU interview questions, answered with numbers
gpu: h100-sxm
chapters:
  - interview/01-hierarchy.yaml
  - interview/02-occupancy.yaml
  - interview/03-hiding.yaml
  - interview/04-tiling.yaml
  - interview/05-traffic.yaml
  - interview/06-flash.yaml
  - interview/07-backward.yaml
  - interview/08-roofline.yaml
