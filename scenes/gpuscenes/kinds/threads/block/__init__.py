"""A block: warps that share memory, and the barrier that keeps them in order."""
