import random
import struct

import pytest

from gpumodel.errors import ModelError
from gpumodel.simulators.floats import stored


@pytest.mark.parametrize(("precision", "code"), [("fp32", ">f"), ("fp16", ">e")])
def test_bits_and_values_match_the_standard_library(precision, code):
    chance = random.Random(1)
    for value in [2 - 2**-30, 1 + 2**-11, *(chance.uniform(-1000, 1000) for _ in range(200))]:
        packed, number = struct.pack(code, value), stored(value, precision)
        assert number.bits == "".join(f"{byte:08b}" for byte in packed)
        assert number.value == struct.unpack(code, packed)[0]


@pytest.mark.parametrize(
    ("precision", "bits", "value"), [("tf32", 19, 1365 / 4096), ("bf16", 16, 171 / 512), ("fp8", 8, 11 / 32)]
)
def test_one_third_in_the_short_formats(precision, bits, value):
    third = stored(1 / 3, precision)
    assert (len(third.bits), third.value) == (bits, value)


def test_fp8_uses_its_top_exponent():
    """The largest E4M3 number is S.1111.110, or 448 (Micikevicius et al., arXiv:2209.05433, table 1)."""
    assert [stored(value, "fp8").bits for value in (256, 448, -450)] == ["01111000", "01111110", "11111110"]


@pytest.mark.parametrize(
    ("value", "precision"),
    [(0, "fp32"), (480, "fp8"), (65536, "fp16"), (1e6, "fp16"), (1e-9, "fp8"), (1, "fp7")],
)
def test_what_cannot_be_stored_is_refused(value, precision):
    with pytest.raises(ModelError):
        stored(value, precision)
