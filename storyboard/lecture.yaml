# yaml-language-server: $schema=schema/storyboard.json
format: 1
title: How a GPU works
gpu: h100-sxm
reading:
  - title: Triton's tutorials
    link: https://triton-lang.org/main/getting-started/tutorials
  - title: "FlashAttention: Fast and Memory-Efficient Exact Attention with IO-Awareness"
    author: Dao et al., 2022
    link: https://arxiv.org/abs/2205.14135
  - title: "FlashAttention-2: Faster Attention with Better Parallelism and Work Partitioning"
    author: Dao, 2023
    link: https://arxiv.org/abs/2307.08691
chapters:
  - part: Why GPUs
  - chapters/01-intro.yaml
  - chapters/02-roadmap.yaml
  - chapters/03-vector-add.yaml
  - chapters/04-chip-area.yaml
  - chapters/05-processor.yaml
  - chapters/06-instruction-loop.yaml
  - chapters/07-latency-throughput.yaml
  - chapters/08-cores-vs-lanes.yaml
  - chapters/09-independence.yaml
  - chapters/10-parallel-limit.yaml
  - part: The machine
  - chapters/11-host.yaml
  - chapters/12-pcie.yaml
  - chapters/13-nvlink.yaml
  - chapters/14-die.yaml
  - chapters/15-sm.yaml
  - chapters/16-fp32-lanes.yaml
  - chapters/17-warp-scheduler.yaml
  - chapters/18-tensor-core.yaml
  - chapters/19-shared-memory.yaml
  - part: Threads
  - chapters/20-thread-hierarchy.yaml
  - chapters/21-thread.yaml
  - chapters/22-warp.yaml
  - chapters/23-simt.yaml
  - chapters/24-block.yaml
  - chapters/25-grid.yaml
  - chapters/26-waves.yaml
  - chapters/27-thread-index.yaml
  - part: Memory
  - chapters/28-memory-hierarchy.yaml
  - chapters/29-pipe.yaml
  - chapters/30-sram-dram.yaml
  - chapters/31-dram-kinds.yaml
  - chapters/32-why-hbm.yaml
  - chapters/33-hbm.yaml
  - chapters/34-capacities.yaml
  - chapters/35-cache.yaml
  - chapters/36-latency-hiding.yaml
  - chapters/37-coalescing.yaml
  - chapters/38-fusion.yaml
  - part: Triton and the roofline
  - chapters/39-why-triton.yaml
  - chapters/40-threads-vs-tiles.yaml
  - chapters/41-software-stack.yaml
  - chapters/42-two-limits.yaml
  - chapters/43-math-per-byte.yaml
  - chapters/44-intensity.yaml
  - chapters/45-roofline.yaml
  - part: FlashAttention
  - chapters/46-attention-scores.yaml
  - chapters/47-attention-memory.yaml
  - chapters/48-standard-attention.yaml
  - chapters/49-flash-tiles.yaml
  - chapters/50-online-softmax.yaml
  - chapters/51-flash-kernel.yaml
  - chapters/52-flash-result.yaml
  - chapters/53-further-reading.yaml
  - chapters/54-next.yaml
