import torch
import triton
import triton.language as tl

try:
    from triton.language.extra.libdevice import tanh
except ImportError:
    from triton.language.math import tanh

SMS = torch.cuda.get_device_properties(0).multi_processor_count
CAP = tl.constexpr(3.0)


@triton.jit
def capped(values):
    scaled = values / CAP
    return CAP * tanh(scaled)
