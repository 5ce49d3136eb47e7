"""FlashAttention as one kernel, and its blocks on the die."""
