"""The route's steps and words. The presenter is the storyboard's own."""

from gpuscenes.kind import SceneData, SceneKind, Step
from gpuscenes.kinds.credits import Credits
from gpuscenes.kinds.framing.route_words import STOP_LABELS

KIND = SceneKind(
    "A road past a working miniature of each part of the lecture, with the presenter's name if there is one.",
    Credits,
    SceneData,
    steps=(
        Step("why_and_machine", "The route appears, and we pass the car and bus, then the die."),
        Step("threads_and_memory", "On to a warp, then main memory."),
        Step("limits_and_attention", "On to the roofline, then attention's tiles."),
    ),
    labels={**STOP_LABELS, "presenter": "Presented by ${scene.presenter}"},
    things={"stops": "The miniatures; `stops.2` is the die"},
)
