"""From a line of PyTorch to machine code."""
