"""HBM: memory stacked beside the GPU."""
