"""Whatever edits lead to a storyboard, the clips that the cache serves hold a cold render's frames."""

import random
import zlib

import pytest

from gpulecture.jobs.cached import ClipJob
from gpuscenes.chapter.clips import scene_class, survey
from gpuscenes.engine.recording import draw_frames
from gpuscenes.quality import Quality
from gpuscenes.spec import Take, Timing
from support.scenes import spec_of

TINY = Quality(160, 90, 5)
STEPS = ["axes", "memory_roof", "ridge", None]


class Checksums(list):
    def begin_play(self):
        pass

    def write(self, pixels, changed, count):
        self.extend([zlib.crc32(pixels)] * count)


def clip_jobs(beats):
    """A beat is its step and the length of its words, which is all that a clip knows of them."""
    spec = spec_of("roofline", [step for step, _ in beats])
    for index, ((_, words), found) in enumerate(zip(beats, survey(spec), strict=True)):
        timing = Timing(1, (2,) * len(found.moves), words, fade_out=2 * (index == len(beats) - 1))
        yield ClipJob(spec, found.fingerprint, Take(index, timing), TINY, "fast")


def frames(job):
    draw_frames(scene_class(job.spec, [job.take]), sink := Checksums(), job.quality, job.renderer)
    return sink


def edited(beats, chance):
    beats = list(beats)
    at = chance.randrange(len(beats))
    match chance.choice(["insert", "delete", "move", "reword"]):
        case "insert" if len(beats) < 4:
            beats.insert(at, (chance.choice(STEPS), 1))
        case "delete" if len(beats) > 2:
            del beats[at]
        case "move":
            beats.insert(chance.randrange(len(beats)), beats.pop(at))
        case _:
            beats[at] = beats[at][0], 3 - beats[at][1]
    return beats


def assert_cached_clips_are_right(versions):
    cache, reused = {}, 0
    for beats in versions:
        for job in clip_jobs(beats):
            earlier = cache.setdefault(job.key, job)
            # With the same steps up to here, the two are one drawing.
            if earlier.spec.steps[: earlier.take.beat + 1] != job.spec.steps[: job.take.beat + 1]:
                assert frames(earlier) == frames(job), (earlier.spec.steps, job.spec.steps, job.take.beat)
            reused += earlier is not job
    assert reused


def test_deleting_a_beat_whose_step_is_then_caught_up():
    axes, roof, ridge = ((step, 1) for step in STEPS[:3])
    assert_cached_clips_are_right([[axes, roof, ridge], [axes, ridge]])


@pytest.mark.parametrize("seed", [1, 2])
def test_random_edits(seed):
    chance = random.Random(seed)
    versions = [[(step, 1) for step in STEPS[:3]]]
    for _ in range(8):
        versions.append(edited(chance.choice(versions), chance))
    assert_cached_clips_are_right(versions)
