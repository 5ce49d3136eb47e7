"""SIMT: what a branch does to a warp."""
