"""torch.compile fusing a graph of operations."""
