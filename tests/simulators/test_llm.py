import pytest

from gpulecture.speech.spoken import to_spoken
from gpumodel.errors import ModelError
from gpumodel.expressions import evaluate
from gpumodel.templates import fill
from support.hardware import model

LLAMA_8B = "layers=32, width=4096, heads=32, kv_heads=8, ffn=14336, vocab=128256"
LLAMA_70B = "layers=80, width=8192, heads=64, kv_heads=8, ffn=28672, vocab=128256"


def value(expression):
    return evaluate(expression, model().scope)


# The shapes are in each model's config.json, and the counts are the sizes of its released tensors.
@pytest.mark.parametrize(
    ("shape", "published"),
    [
        ("layers=32, width=4096, heads=32, kv_heads=32, ffn=11008, vocab=32000", 6_738_415_616),  # Llama 2
        ("layers=32, width=4096, heads=32, kv_heads=8, ffn=14336, vocab=32000", 7_241_732_096),  # Mistral
        (LLAMA_8B, 8_030_261_248),
        (LLAMA_70B, 70_553_706_496),
        ("layers=126, width=16384, heads=128, kv_heads=8, ffn=53248, vocab=128256", 405_853_388_800),
    ],
)
def test_parameters_are_as_published(shape, published):
    found = value(f"llm({shape}, context=1)")
    assert (int(found.parameters), found.weights.to("B")) == (published, 2 * published)


@pytest.mark.parametrize(
    ("more", "weight_bytes", "token_kib"),
    [
        ("", 2, 320),
        ("dtype='fp8'", 1, 160),
        ("dtype='int4'", 0.5, 320),
        ("dtype='int8', kv_dtype='int8'", 1, 160),
    ],
)
def test_bytes_follow_the_dtype(more, weight_bytes, token_kib):
    found = value(f"llm({LLAMA_70B}, batch=3, context=100, {more})")
    assert found.weights.to("B") == 70_553_706_496 * weight_bytes
    assert found.kv_cache.to("KiB") == pytest.approx(300 * token_kib)


def test_the_largest_batch_is_the_last_that_fits():
    call = f"llm({LLAMA_70B}, context=8192, gpus=2"
    # (160 GiB - 141.1 GB) / 2.5 GiB
    assert value(f"{call}).max_batch") == 11
    assert value(f"{call}, batch=11).fits and not {call}, batch=12).fits")
    assert value(f"llm({LLAMA_70B}, context=8192).max_batch") == 0


def test_work_agrees_with_a_count_of_each_product():
    found = value("llm(layers=3, width=8, heads=4, kv_heads=2, ffn=12, vocab=10, batch=2, context=5)")
    matrices = [(8, 8), (8, 4), (8, 4), (8, 8), (8, 12), (8, 12), (12, 8)]

    def token(position):
        scores_and_mix = 2 * 4 * position * 2
        return 3 * (sum(rows * columns for rows, columns in matrices) + scores_and_mix)

    assert found.decode.flops.value == 2 * 2 * (token(5) + 80)
    assert found.prefill.flops.value == 2 * 2 * (sum(map(token, range(1, 6))) + 80)
    assert found.decode.bytes.value == found.weights.value - 80 * 2 + 2 * 5 * 3 * 2 * 4 * 2


def test_decoding_waits_for_memory_and_a_prompt_for_arithmetic():
    one, four = (value(f"llm({LLAMA_8B}, batch=2, context=4096, gpus={n})") for n in (1, 4))
    assert one.decode.memory_bound
    assert not one.prefill.memory_bound
    # 15.01 GB of weights and 1.07 GB of cache at 3.35 TB/s
    assert one.decode.time_floor.to("ms") == pytest.approx(4.8, rel=0.002)
    assert one.decode.tokens_per_second.to("tokens/s") == pytest.approx(2 / 4.8e-3, rel=0.002)
    assert one.prefill.time_floor == 4 * four.prefill.time_floor


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        (f"llm({LLAMA_8B}, batch=2, context=4096).decode.tokens_per_second / 2", "208 tokens/s"),
        ("gpu.memory.bandwidth / 140 GB", "23.9 per second"),
        ("gpu.memory.bandwidth / 140 GB | tokens/s", "23.9 tokens/s"),
        ("2000 tokens / 4 s | tokens a second", "500 tokens a second"),
        ("50 tok/s * 2 s", "100"),
        ("50 tokens/s + 1 / 1 s", "51 tokens/s"),
        ("2 * 1.5 GHz", "3 GHz"),
        ("sqrt(144)", "12"),
        ("log2(1024)", "10"),
        ("sqrt(3 ms * 12 ms)", "6 ms"),
        ("matmul(m=2, n=2, k=2, dtype='int4').bytes", "6 B"),
    ],
)
def test_rates_and_roots_print_as_people_write_them(expression, text):
    assert fill(f"${{{expression}}}", model().scope) == text


def test_a_token_rate_is_spoken():
    assert to_spoken("20 tokens/s", {}).text == "twenty tokens per second"


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        (f"llm({LLAMA_8B})", "context"),
        (f"llm({LLAMA_8B}, context=1, gpus=0)", "`gpus` must be at least 1"),
        (f"llm({LLAMA_8B.replace('=8,', '=5,')}, context=1)", "multiple of `kv_heads`"),
        (f"llm({LLAMA_8B.replace('4096', '4097')}, context=1)", "multiple of `heads`"),
        ("sqrt(-1)", "from 0 up"),
        ("sqrt(4 GB)", "squared unit"),
        ("log2(0)", "above zero"),
        ("log2(4 GB)", "plain number"),
    ],
)
def test_what_makes_no_sense_is_refused(expression, words):
    with pytest.raises(ModelError, match=words):
        value(expression)
