"""The vector add in CUDA and in Triton, side by side."""
