"""Triton's interpreter, mended and watched. These modules use its private parts, so Triton is pinned."""
