import pytest

from gpumodel.errors import ModelError
from gpumodel.expressions import evaluate
from support.hardware import model

NEWER = ("l2_read", "attention_kernels", "attention_traffic", "llm_decode", "llm_prefill")


def test_a_row_is_picked_by_its_columns():
    time = evaluate('measured("llm_decode", batch=64, context=2048).time', model().scope)
    assert (time.to("ms"), time.kind) == (pytest.approx(13.018), "measured")


@pytest.mark.parametrize(
    ("gpu", "settings", "layers", "expected"),
    [
        ("h200-sxm", None, 32, True),
        ("h200-sxm", None, 80, False),
        ("b200", None, 32, False),
        ("h100-sxm", {"gpu.memory.bandwidth": "2 TB/s"}, 32, False),
    ],
)
def test_a_row_can_be_guarded(gpu, settings, layers, expected):
    guard = f'is_measured("llm_decode", layers={layers}, batch=1, context=512)'
    assert evaluate(guard, model(gpu, settings).scope) is expected


@pytest.mark.parametrize(
    ("setting", "kept"),
    [
        ({"gpu.memory.bandwidth": "2 TB/s"}, {"l2_read", "attention_traffic"}),
        ({"gpu.clock": "1 GHz"}, {"attention_traffic"}),
        ({"gpu.l2": "20 MB"}, set()),
        ({"gpu.pcie.generation": "4"}, set(NEWER)),
    ],
)
def test_a_what_if_drops_the_tables_that_it_makes_false(setting, kept):
    measured = model("h100-sxm", setting).gpu.measured
    assert {name for name in NEWER if getattr(measured, f"has_{name}")} == kept


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ('measured("llm_decod", batch=1)', "Did you mean `llm_decode`"),
        ('is_measured("llm_decode", bach=1)', "Did you mean `batch`"),
        ('measured("llm_decode", batch=1)', "4 rows of `llm_decode` match"),
        ('measured("llm_decode", batch=3)', "when: is_measured"),
        ('measured("l2_read", working_set=3 ms)', "units differ"),
    ],
)
def test_a_bad_choice_of_row_is_explained(call, words):
    with pytest.raises(ModelError, match=words):
        evaluate(call, model().scope)
