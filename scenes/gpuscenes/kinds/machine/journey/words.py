"""The words and the named things of the picture that several of these chapters pass through."""

DIE_LABELS = {
    "schematic": "schematic",
    "memory_kind": "${gpu.memory.kind}",
    "stack_capacity": "${gpu.memory.stack_capacity}",
    "unused": "unused",
    "l2": "L2 cache · ${gpu.l2}",
}

SM_LABELS = {
    "schematic": "schematic",
    "scheduler": "scheduler",
    "registers": "registers",
    "lanes": "${plural(gpu.sm.lanes_per_partition, 'lane')}",
    "tensor_core": "tensor core",
    "shared": "L1 cache and shared memory",
}

LANE_LABELS = {
    "one_lane": "one lane",
    "operands": "from registers",
    "answer": "to a register",
    "multiplier": "multiply",
    "adder": "add",
}

THINGS = {"chip": "The package, with its die and memory", "sm": "The SM that the camera enters"}
