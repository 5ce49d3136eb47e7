"""The die's steps and words. Its figures are all the card's own."""

from gpuscenes.kind import Parameters, SceneData, SceneKind, Step
from gpuscenes.kinds.machine.journey.words import DIE_LABELS, SM_LABELS

KIND = SceneKind(
    "The package under the cooler: main memory, the L2 cache, and the SMs in their clusters.",
    Parameters,
    SceneData,
    steps=(
        Step("package", "The cooler lifts off the die."),
        Step("memory", "The memory beside the die lights up, and its capacity is added up."),
        Step("l2", "Data streams from the memory into the L2 cache."),
        Step("sms", "The SMs are stamped out and counted, cluster by cluster."),
        Step("disabled", "The SMs that the product leaves out are switched off."),
        Step("pick", "One SM is marked, and shown enlarged."),
    ),
    labels={
        **DIE_LABELS,
        "one_sm": SM_LABELS["one_sm"],
        "transistors": "transistors on the die",
        "stacks": "${gpu.memory.device}${'' if gpu.memory.stacks == 1 else 's'}",
        "each": "each",
        "main_memory": "main memory",
        "l2_size": "L2 cache, on the die",
        "clusters": "clusters (GPCs)",
        "sms_each": "SMs each",
        "sms_built": "SMs on the die",
        "built": "built",
        "switched_off": "switched off",
        "sms_working": "working SMs",
    },
)
