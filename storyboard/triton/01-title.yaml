# yaml-language-server: $schema=../schema/storyboard.json
id: title
title: Your first Triton kernels
scene: title
with: {subtitle: "Write it, launch it, test it, time it"}
beats:
  - say: Last time, we took a GPU apart, and found that much of its life is spent waiting for bytes. Today, we give it orders of our own. You'll learn to write a kernel, to launch it, to test it, and to time it. All you need is some Python.
    show: card
