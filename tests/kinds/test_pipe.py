import pytest

from support.scenes import staged, texts

POINTS_IN_A_DOT = 16


def dots(stage):
    return len(stage.supply.pipe.packets.points) / POINTS_IN_A_DOT


@pytest.mark.parametrize(("settings", "rate"), [(None, 3.352e12), ({"gpu.memory.bandwidth": "2 TB/s"}, 2e12)])
def test_the_dots_in_the_pipe_add_up_to_latency_times_bandwidth(settings, rate):
    full, starved = (staged("pipe", step, settings=settings, share=0.4) for step in ("volume", "starved"))
    (note,) = (text for text in texts(full) if text.endswith("KB a dot"))
    assert dots(full) * float(note.split()[-4]) * 1000 == pytest.approx(685 / 1.98e9 * rate, rel=0.005)
    assert dots(starved) / dots(full) == pytest.approx(0.4, abs=0.005)
    assert (starved.supply.lanes.cells.colors[:, 1] > 0.7).mean() == pytest.approx(0.4, abs=0.01)


def test_one_load_for_every_thread_leaves_the_pipe_just_short():
    share = 132 * 2048 * 4 / (685 / 1.98e9 * 3.352e12)
    assert dots(staged("pipe", "every_thread")) / dots(staged("pipe", "volume")) == pytest.approx(
        share, abs=0.005
    )
