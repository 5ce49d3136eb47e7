# yaml-language-server: $schema=schema/storyboard.json
format: 1
title: The journey of a language model's weights
gpu: h100-sxm
chapters:
  - part: The journey
  - weights/01-journey.yaml
  - weights/02-room.yaml
  - weights/03-thread.yaml
  - part: The ceiling
  - weights/04-split.yaml
  - weights/05-ceiling.yaml
  - weights/06-batch.yaml
  - part: Newer cards
  - weights/07-generations.yaml
