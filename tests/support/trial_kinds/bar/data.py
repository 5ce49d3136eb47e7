from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

KIND = SceneKind(
    "A bar that stretches to the memory bandwidth.",
    Parameters,
    SceneData,
    steps=(
        Step("bar", "A short bar appears."),
        Step("slide", "It moves down."),
        Step("stretch", "It grows in proportion to the bandwidth."),
        Step("collide", "Two labels overlap.", aside=True),
        Step("crash", "The drawing has a bug.", aside=True),
    ),
    labels={"rate": "${gpu.memory.bandwidth}"},
)
