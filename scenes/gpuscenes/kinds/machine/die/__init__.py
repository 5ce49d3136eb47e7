"""The die: SMs, the L2 cache, and the memory beside them."""
