from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

KIND = SceneKind("One dot.", Parameters, SceneData, steps=(Step("spot", "It appears."),))
