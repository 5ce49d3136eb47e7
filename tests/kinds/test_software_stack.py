import pytest

from gpumodel.kernels.compiled import compiled_add
from gpumodel.kernels.sources import VECTOR_ADD_TRITON
from support.scenes import filled_with, shown, staged, texts


@pytest.mark.parametrize(("gpu", "sms", "rebuilt"), [("h100-sxm", 132, False), ("a100-sxm", 108, True)])
def test_the_add_reaches_every_sm_as_code_for_that_card(gpu, sms, rebuilt):
    stage = staged("software-stack", "to_chip", gpu)
    assert len(filled_with(shown(stage, stage.launch.chip.sms), stage.theme.lanes)) == sms
    assert ("rebuilt for the A100" in texts(stage)) == rebuilt
    assert not any("FADD" in text for text in texts(stage))


def test_the_recorded_listings_are_of_the_kernel_on_screen():
    assert compiled_add().source == VECTOR_ADD_TRITON


@pytest.mark.parametrize(
    ("layer", "operations"),
    [
        ("ptx", ["ld.global", "ld.global", "add.f32", "st.global"]),
        ("machine_code", ["LDG", "LDG", "FADD", "STG"]),
    ],
)
def test_each_listing_picks_out_load_load_add_store(layer, operations):
    page = getattr(staged("software-stack", f"to_{layer}"), layer)
    assert [code[0].text.strip() for _, _, code in page.deeds] == operations
    assert [name.text for _, name, _ in page.deeds] == ["load", "load", "add", "store"]
    assert len(page.chores) + 4 == len(getattr(compiled_add(), layer))


def test_the_bits_on_screen_are_the_assemblers():
    bits = "".join(line.text for line in staged("software-stack", "bits").encoding.digits).replace(" ", "")
    (add,) = (each for each in compiled_add().machine_code if each.text.startswith("FADD"))
    assert (len(bits), int(bits, 2)) == (128, int(add.bits, 16))


def test_each_register_is_tied_to_the_byte_that_holds_its_number():
    bits = staged("software-stack", "bits").encoding
    registers = [int(word.text.strip("R,")) for word in bits.instruction[1:]]
    assert [int(bits.digits[field].text, 2) for field in bits.fields[1:]] == registers == [11, 11, 0]
