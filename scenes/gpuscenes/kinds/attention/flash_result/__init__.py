"""What FlashAttention saves, and what it does not."""
