import json
import pickle

import pytest

from gpulecture.render.figure_notes import figure_notes
from gpulecture.render.stamps import storyboard_stamp
from gpulecture.storyboard.loading import load_script
from gpuscenes.chapter.registry import scene_kind
from gpuscenes.readings import Readings
from gpuscenes.values import ChapterValues
from support.storyboards import errors_of, run_cli, write_storyboard

pytestmark = pytest.mark.usefixtures("tiny_scene")
LET = """
let:
  read_time: ${my.cache / gpu.memory.bandwidth}
  layers: 80
  context: 8,192
  cache: ${2 * my.layers * 8 * 128 * my.context * 2 B}
  name: Llama 3
"""


def said(path, **options):
    return load_script(path, **options).chapters[0].beats[0]


def test_values_read_each_other_and_follow_flags(tmp_path):
    path = write_storyboard(tmp_path, "- say: ${my.name} keeps ${My.Cache}, ${my.read_time}.", top=LET)
    assert said(path).text == "Llama 3 keeps 2.68 GB, 801 µs."
    assert said(path, settings=["my.Layers=32", "my.name=It"]).text == "It keeps 1.07 GB, 320 µs."
    assert said(path, gpu="h200-sxm").text.endswith("559 µs.")


def test_only_changed_hardware_is_a_what_if(tmp_path):
    path = write_storyboard(tmp_path, "- say: ${my.read_time}\n- say: ${my.cache}", top=LET)
    for setting, marks in (("my.layers=2", [False, False]), ("gpu.memory.bandwidth=5 TB/s", [True, False])):
        beats = load_script(path, settings=[setting]).chapters[0].beats
        assert [beat.what_if for beat in beats] == marks


def test_a_function_result_is_a_value_and_claims_read_it(tmp_path):
    shape = "layers=my.layers, width=8192, heads=64, kv_heads=8, ffn=28672, vocab=128256, context=my.context"
    top = f"{LET}  model: ${{llm({shape})}}"
    path = write_storyboard(tmp_path, "- say: ${my.model.weights}\n  claim: not my.model.fits", top=top)
    assert (said(path).text, load_script(path).problems) == ("141 GB", ())
    assert "is false" in load_script(path, settings=["my.layers=8"]).problems[0].message


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        ("a: ${my.c}\nb: ${my.c + 1}\nc: ${my.b}", 10, "my.b → my.c → my.b"),
        ("a: ${my.a}", 9, "my.a → my.a"),
        ("a: ${my.b}\nb: ${gpu.smss}", 10, "Did you mean `gpu.sms`"),
        ("a: 4,8", 9, "ambiguous"),
        ("a: 2 * 80", 9, "Arithmetic goes inside"),
        ("a: gpu.sms * 2", 9, "`${gpu.sms * 2}`"),
        ("kv-heads: 8", 9, "cannot be written"),
        ("a: 1\nA: 2", 10, "twice"),
        ("a: [1, 2]", 9, "one value"),
        ("a: ${my}", 9, "not a value"),
        ("a0: 1\n" + "\n".join(f"a{n + 1}: ${{my.a{n} + my.a{n}}}" for n in range(60)), 21, "5,000 terms"),
        ("a0: 1\n" + "\n".join(f"a{n + 1}: ${{my.a{n}}}" for n in range(60)), 29, "20 deep"),
    ],
)
def test_a_mistake_is_reported_once_at_its_own_line(tmp_path, lines, line, words):
    top = "let:\n  " + lines.replace("\n", "\n  ")
    [(at, message)] = errors_of(write_storyboard(tmp_path, "- say: ${my.a}", top=top))
    assert at == line
    assert words in message


@pytest.mark.parametrize(
    ("setting", "words"),
    [("my.layer=3", "`my.layers`?"), ("my.cache=3", "like `2.68 GB`"), ("my.layers=${my.cache}", "itself")],
)
def test_a_wrong_setting_is_refused(tmp_path, setting, words):
    [(_, message)] = errors_of(write_storyboard(tmp_path, top=LET), settings=[setting])
    assert words in message


def test_billions_written_as_bytes_draw_a_warning(tmp_path):
    [warning] = load_script(write_storyboard(tmp_path, top="let: {weights: 70B}")).problems
    assert "`70 billion`" in warning.message


def test_what_a_card_lacks_matters_only_where_it_is_read(tmp_path):
    top = "let:\n  peak: ${gpu.peak.fp8}"
    guarded = write_storyboard(tmp_path, "- say: Hi.\n- say: ${my.peak}\n  when: gpu.has_fp8", top=top)
    assert len(load_script(guarded, gpu="a100-sxm").chapters[0].beats) == 1
    [(line, message)] = errors_of(write_storyboard(tmp_path, "- say: ${my.peak}", top=top), gpu="a100-sxm")
    assert (line, "has no FP8" in message) == (7, True)


def test_calc_diff_and_figure_notes_know_the_names(tmp_path):
    path = write_storyboard(tmp_path, "- say: ${my.cache} in ${my.layers}", top=LET)
    assert "my.layers = 80: chosen" in run_cli("calc", "--storyboard", path, "my.cache").stdout
    assert "my.read_time" in run_cli("calc", "--storyboard", path, "my").stdout
    found = json.loads(run_cli("diff", path, "--set", "my.layers=40", "--no-pictures", "--json").stdout)
    assert [each["name"] for each in found["figures"]] == ["my.read_time", "my.layers", "my.cache"]
    [chapter] = load_script(path).chapters
    cache, layers = figure_notes(chapter.beats[0].quotes, chapter.spec)
    assert cache.arithmetic[0].in_names == "2 × my.layers × 8 × 128 × my.context × 2 B"
    assert layers.origin == "Chosen for this example."


def test_a_label_is_redrawn_only_for_the_values_that_it_reads(tmp_path):
    kind = scene_kind("die")
    key = next(iter(kind.labels))
    path = write_storyboard(tmp_path, scene="die", chapter=f"labels:\n  {key}: ${{my.cache}}", top=LET)

    def drawn(*settings):
        spec = pickle.loads(pickle.dumps(load_script(path, settings=settings).chapters[0].spec))
        readings = Readings()
        return ChapterValues(kind, spec, readings).word(key, {}), readings.seen

    assert drawn()[0] == "2.68 GB"
    assert drawn()[1] == drawn("my.name=It")[1] != drawn("my.layers=1")[1]
    assert storyboard_stamp(load_script(path)) != storyboard_stamp(
        load_script(path, settings=["my.layers=1"])
    )


def test_a_lab_can_move_one(tmp_path):
    lab = """
        with: {batch: "${my.layers}"}
        lab:
          controls: {my.layers: [20, 40], gpu: [h100-sxm, a100-sxm]}
          show: [batch]
          question: From ${first.my.cache}?
          answer: To ${my.cache}.
          figures: {Batch: "${scene.batch}"}
    """
    path = write_storyboard(tmp_path, scene="roofline", chapter=lab, top=LET)
    found = load_script(path, labs=True).chapters[0].lab
    assert (found.question.text, found.answer.text) == ("From 671 MB?", "To 1.34 GB.")
    assert [case.figures["Batch"].text for case in found.cases] == ["20", "20", "40", "40"]
    assert found.controls[0].label == "Layers"
