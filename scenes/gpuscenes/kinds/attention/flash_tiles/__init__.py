"""FlashAttention's sweep: one tile of scores on chip at a time."""
