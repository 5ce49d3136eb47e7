import torch

from library.norms import gated_norm

assert torch.cuda.is_available()
__all__ = ["gated_norm"]
