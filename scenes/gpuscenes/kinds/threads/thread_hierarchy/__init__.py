"""Thread, warp, block and grid, in one zoom."""
