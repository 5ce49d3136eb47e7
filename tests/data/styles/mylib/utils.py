import functools
import os

import torch
import triton
import triton.language as tl
from triton.language.extra.libdevice import rsqrt as rsqrt

if os.environ.get("MYLIB_FAST_OPS", "0") == "1":
    import triton.language.extra.libdevice as tldevice

    exp = tldevice.fast_expf
else:
    exp = tl.exp

device = "cuda" if torch.cuda.is_available() else "cpu"


def ensure_contiguous(fn):
    @functools.wraps(fn)
    def wrapper(ctx, *args):
        return fn(ctx, *[a.contiguous() if isinstance(a, torch.Tensor) else a for a in args])

    return wrapper


def libentry():
    def decorate(fn):
        fn.device = torch.cuda.current_device()
        return fn

    return decorate


@triton.jit
def clamp_scale(amax, eps, QMAX: tl.constexpr):
    return tl.maximum(amax, eps) / QMAX
