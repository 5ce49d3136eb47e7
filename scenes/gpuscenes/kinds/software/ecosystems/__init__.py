"""CUDA and its libraries, beside ROCm and oneAPI."""
