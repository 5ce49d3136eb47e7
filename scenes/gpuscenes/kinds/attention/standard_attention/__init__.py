"""Standard attention's three kernels, and every byte that they move."""
