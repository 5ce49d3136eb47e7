"""Any traced Triton kernel, shown running."""
