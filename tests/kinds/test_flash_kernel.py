import numpy as np
import pytest

from gpumodel.errors import ModelError
from gpuscenes.kinds.attention.flash_kernel.data import CODE
from support.attention import data_of, plain_attention
from support.scenes import filled_with, staged


class OnlineSoftmax:
    max, sum = -np.inf, 0

    def add(self, scores):
        old, self.max = self.max, np.maximum(self.max, scores.max(axis=1, keepdims=True))
        raised, rescale = np.exp(scores - self.max), np.exp(old - self.max)
        self.sum = rescale * self.sum + raised.sum(axis=1, keepdims=True)
        return raised, rescale


def test_the_kernel_on_screen_computes_attention():
    inputs = staged("flash-kernel", "fuse").data.inputs
    output = np.zeros_like(inputs.v)

    def store(matrix, block, rows):
        matrix[4 * block : 4 * block + 4] = rows

    names = vars(np) | {"Q": inputs.q, "K": inputs.k, "V": inputs.v, "O": output, "d": 4, "tiles": 4}
    names |= {
        "load": lambda matrix, tile: matrix[4 * tile : 4 * tile + 4],
        "store": store,
        "OnlineSoftmax": OnlineSoftmax,
    }
    for block in range(4):
        exec("\n".join(CODE), names | {"block": block})
    np.testing.assert_allclose(output, plain_attention(inputs))


@pytest.mark.parametrize(("gpu", "heads", "sms"), [("h100-sxm", 32, 132), ("a100-sxm", 8, 108)])
def test_a_block_for_each_tile_and_head_keeps_every_sm_busy(gpu, heads, sms):
    stage = staged("flash-kernel", "deal", gpu, heads=heads)
    assert stage.dealing.blocks.count == 8192 // 128 * heads
    assert len(filled_with(stage.dealing.chip.sms, stage.theme.lanes)) == sms


def test_one_heads_blocks_are_picked_out():
    stage = staged("flash-kernel", "reread")
    assert len(filled_with(stage.dealing.chip.sms, stage.theme.link)) == 8192 // 128


def test_too_many_blocks_are_refused():
    with pytest.raises(ModelError, match="blocks can be drawn"):
        data_of("flash-kernel", full_tokens=65536)._refuse_undrawable()
