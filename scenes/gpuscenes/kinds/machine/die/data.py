"""The die's steps and words. Its figures are all the card's own."""

from gpuscenes.kind import Parameters, SceneData, SceneKind, Step
from gpuscenes.kinds.machine.journey.words import DIE_LABELS, THINGS

_RETIRED = (
    "stacks", "each", "l2_size", "clusters", "sms_each", "built", "switched_off",
)  # fmt: skip

KIND = SceneKind(
    "The package under the cooler: main memory, the L2 cache, and the SMs in their clusters.",
    Parameters,
    SceneData,
    steps=(
        Step("package", "The cooler lifts off the die."),
        Step("memory", "The memory beside the die lights up, and its capacity is added up."),
        Step("l2", "The package is seen from above, and data streams from the memory into the L2 cache."),
        Step("sms", "The SMs are stamped out and counted, cluster by cluster."),
        Step("disabled", "The SMs that the product leaves out are switched off."),
        Step("pick", "One SM is marked, and the camera closes in."),
    ),
    labels={
        **DIE_LABELS,
        "die_name": "${'the die' if gpu.die.chips == 1 else 'the dies'}",
        "transistors": "transistors",
        "main_memory": "main memory",
        "memory_sum": "${gpu.memory.stacks} × ${gpu.memory.stack_capacity}",
        "sm_name": "streaming multiprocessor (SM)",
        "sms_built": "SMs on the die",
        "sms_working": "working SMs",
        "working_sum": "${gpu.die.sms} − ${gpu.die.disabled_sms}",
        "one_sm": "one SM",
    },
    retired_labels=_RETIRED,
    things={"chip": THINGS["chip"]},
)
