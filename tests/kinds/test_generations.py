import pickle
from dataclasses import replace

import numpy as np
import pytest

from gpulecture.jobs.cached import SurveyJob
from gpulecture.problems import InputError
from gpulecture.storyboard.loading import load_script
from gpumodel.kernels.compiled_targets import compiled_targets
from gpumodel.kernels.sources import VECTOR_ADD_CUDA
from gpuscenes.chapter.clips import survey
from gpuscenes.parts.paint import box_of
from support.scenes import filled_with, staged, texts


def chapter(folder, cards, **options):
    path = folder / "talk.yaml"
    path.write_text(
        f"title: T\nchapters:\n- id: g\n  title: G\n  scene: generations\n  with:\n    cards: {cards}\n"
        "  beats:\n  - say: ${scene.middle.gpu.short_name} has ${scene.middle.gpu.memory.bandwidth}.\n"
    )
    return load_script(path, **options).chapters[0]


def test_the_recorded_code_is_that_of_the_kernel_on_screen():
    assert compiled_targets().source == VECTOR_ADD_CUDA


def test_the_drawn_bits_are_each_generations_own():
    stage = staged("generations", "machine_code")
    drawn = [
        [int("".join(map(str, row)), 2) for row in code.values.astype(int)] for code in stage.chain.codes
    ]
    recorded = compiled_targets().machine_code
    assert drawn == [[int(word, 16) for word in recorded[target]] for target in ("8.0", "9.0", "10.0")]
    assert len(set(map(tuple, drawn))) == 3


def test_the_columns_keep_their_own_figures_whatever_card_is_chosen():
    stage = staged("generations", "tokens", "rtx-4090", {"gpu.memory.bandwidth": "2 TB/s"})
    assert [len(die.sms) for die in stage.lineup.cards.dies] == [108, 132, 148]
    meters = stage.measures["bandwidth"].meters
    bars = [box_of(meter.bar).width / box_of(meter.track).width for meter in meters]
    np.testing.assert_allclose(bars, np.array([2039, 3352, 7700]) / 7700, rtol=0.001)
    assert {"Ampere · A100", "Hopper · H100", "Blackwell · B200", "146", "239", "550"} <= set(texts(stage))


def test_every_sm_of_each_card_is_lit_and_counted():
    stage = staged("generations", "sms")
    assert [len(filled_with(die.sms, stage.theme.lanes)) for die in stage.parade.cards.dies] == [
        108,
        132,
        148,
    ]
    assert [count.text for count in stage.parade.counts] == ["108 SMs", "132 SMs", "148 SMs"]


def test_a_card_that_cannot_hold_the_model_overflows_and_gets_no_ceiling():
    stage = staged("generations", "capacity", weights=70 * 10**9)
    spilt = [box_of(shape).width for shape in filled_with(stage.on_stage(), stage.theme.waste)]
    excess = stage.lineup.tracks[0].width * (140e9 / 2**30 - 80) / 180
    assert spilt == pytest.approx([excess, excess])
    stage = staged("generations", "tokens", weights=70 * 10**9)
    assert [meter.value.text for meter in stage.measures["tokens a second on 1 GPU, at most"].meters] == [
        "",
        "",
        "55",
    ]
    assert texts(stage).count("does not fit") == 2


def test_the_reader_loads_the_cards_without_what_ifs_and_they_reach_a_worker(tmp_path):
    read = chapter(
        tmp_path, "[a100-sxm, h200-sxm, b200]", gpu="h200-sxm", settings=["gpu.memory.bandwidth=6 TB/s"]
    )
    assert read.beats[0].text == "H200 has 4.8 TB/s."
    assert not read.beats[0].what_if
    assert [int(model.gpu.sms) for model in pickle.loads(pickle.dumps(read.spec)).parameters.models] == [
        108,
        132,
        148,
    ]


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ("[a100-sxm, h100, b200]", r"talk.yaml:7.*Unknown GPU `h100`"),
        ("[a100-sxm, ../x.yaml, b200]", "Put the card's file in hardware/"),
        ("[b200, h100-sxm, a100-sxm]", "from an older generation to a newer"),
        ("[a100-sxm, b200]", "at least 3"),
    ],
)
def test_cards_that_cannot_be_compared_are_refused(tmp_path, cards, message):
    with pytest.raises(InputError, match=message):
        chapter(tmp_path, cards)


def test_an_edit_to_a_compared_cards_file_changes_the_survey_and_the_beats_that_show_it(tmp_path):
    (tmp_path / "hardware").mkdir()
    specs = []
    for bandwidth in ("4 TB/s", "5 TB/s"):
        (tmp_path / "hardware/mine.yaml").write_text(
            f"extends: h100-sxm\ngpu:\n  memory:\n    bandwidth: {bandwidth}\n"
        )
        specs.append(replace(chapter(tmp_path, "[a100-sxm, mine, b200]").spec, steps=("bandwidth",)))
    assert len({SurveyJob(spec).key for spec in specs}) == 2
    assert len({survey(spec)[0].fingerprint for spec in specs}) == 2
