"""Each beat's settled frame by the shortest way: with no survey first, and no move sampled."""

from collections.abc import Iterator, Mapping

from gpuscenes.chapter.player import plain_scene, rehearsal
from gpuscenes.engine.recording import snapshot
from gpuscenes.engine.regions import Pixels
from gpuscenes.quality import Quality
from gpuscenes.readings import Readings
from gpuscenes.spec import ChapterSpec


def settled_frames(spec: ChapterSpec, what_if: Mapping[int, bool], quality: Quality) -> Iterator[Pixels]:
    """`what_if` holds the beats to draw, and whether their words need the badge. Their pictures may too."""
    if plain := plain_scene(spec.kind):
        yield from (plain.settled(spec, beat, quality) for beat in sorted(what_if))
        return
    readings = Readings()
    player = rehearsal(spec, readings)
    for beat in range(max(what_if) + 1):
        player.run_beat(beat, player.stage.run_at_once)
        if beat in what_if:
            player.mark_what_if(what_if[beat] or readings.what_if)
            yield snapshot(player.stage._director.seen(), spec.theme.background, quality)
