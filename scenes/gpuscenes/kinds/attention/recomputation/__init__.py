"""FlashAttention's backward pass."""
