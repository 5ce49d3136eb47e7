"""One program on three generations of GPU."""
