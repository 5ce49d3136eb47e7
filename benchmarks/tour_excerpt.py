"""A fixed part of the tour, one scene for each beat, timed as `--voice none` times it."""

from pathlib import Path

from gpulecture.render.timeline import estimate_chapter
from gpulecture.storyboard.loading import load_script
from gpuscenes.chapter.clips import scene_class, survey
from gpuscenes.engine.recording import SceneFactory

TOUR = Path(__file__).parents[1] / "storyboard" / "tour.yaml"
STEPS = {
    "nvlink": {"race"},
    "sm": {"pick", "zoom", "partitions"},
    "simt": {"mask"},
    "sram-dram": {"leak"},
    "hbm": {"stacks"},
    "roofline": {"ridge"},
    "flash-tiles": {"sweep"},
}


def tour_excerpt(fps: int) -> list[SceneFactory]:
    script = load_script(TOUR, chapters=list(STEPS))
    return [
        scene_class(chapter.spec, [beat.take])
        for chapter in script.chapters
        for beat in estimate_chapter(script, chapter, survey(chapter.spec), fps).beats
        if beat.beat.step in STEPS[chapter.id]
    ]
