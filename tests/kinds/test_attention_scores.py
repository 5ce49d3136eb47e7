import numpy as np
import pytest

from gpumodel.errors import ModelError
from gpumodel.simulators.attention import pointed_inputs
from gpuscenes.parts.paint import box_of
from support.attention import data_of
from support.scenes import staged, texts

SENTENCES = [{}, {"sentence": "Ice melts when it warms", "answer": "Ice", "head_size": 4}]


def weights_of(inputs):
    raised = np.exp(inputs.q @ inputs.k.T / np.sqrt(inputs.q.shape[1]))
    return raised / raised.sum(axis=1, keepdims=True)


@pytest.mark.parametrize("given", SENTENCES)
def test_the_printed_products_and_score_work_out(given):
    stage = staged("attention-scores", "score", **given)
    q, k, products = (np.array([float(d.text.replace("−", "-")) for d in each]) for each in stage.pair.digits)
    np.testing.assert_allclose(products, q * k, atol=0.0051)
    assert f"→ score {q @ k / np.sqrt(len(q)):.1f}" in texts(stage)


@pytest.mark.parametrize("given", SENTENCES)
def test_the_bars_are_the_weights_and_the_values_add_up_by_them(given):
    stage = staged("attention-scores", "blend", **given)
    row, inputs = stage.one_row, stage.data.inputs
    weights = weights_of(inputs)[stage.data.row]
    heights = np.array([box_of(bar).height for bar in row.bars])
    np.testing.assert_allclose(heights / heights.sum(), weights, atol=0.01)
    assert [label.text for label in row.percents] == [f"{each:.0%}" for each in weights]
    assert weights.argmax() == stage.data.column
    drawn = [box_of(bar).height / row.output.unit for bar in row.output.bars]
    np.testing.assert_allclose(drawn, np.abs(weights @ inputs.v), atol=0.03)


def test_the_lectures_printed_weights_add_up_to_the_whole():
    percents = staged("attention-scores", "softmax").one_row.percents
    assert sum(int(label.text[:-1]) for label in percents) == 100


def test_the_board_ends_with_every_output():
    stage = staged("attention-scores", "outputs")
    np.testing.assert_allclose(stage.board.o.values, weights_of(stage.data.inputs) @ stage.data.inputs.v)


def test_the_asker_always_scores_the_answer_highest():
    for seed in range(200):
        inputs = pointed_inputs(16, 2 + seed % 7, 8, 1, seed)
        assert (inputs.k @ inputs.q[8]).argmax() == 1


def test_an_asker_outside_the_sentence_is_refused():
    with pytest.raises(ModelError, match="word of the sentence"):
        data_of("attention-scores", asker="they")._refuse_undrawable()
