import pytest

from gpuscenes.diagrams.die import resting
from support.scenes import filled_with, staged, texts, theme


@pytest.mark.parametrize(("gpu", "built", "working"), [("h100-sxm", 144, 132), ("a100-sxm", 128, 108)])
def test_the_die_lights_the_sms_that_it_counts(gpu, built, working):
    for step, count in (("sms", built), ("disabled", working)):
        stage = staged("die", step, gpu)
        assert len(filled_with(stage.on_stage(), resting(theme()))) == count
        assert str(count) in texts(stage)
