"""The on-screen words of the pictures that several of these chapters pass through."""

DIE_LABELS = {
    "schematic": "schematic",
    "memory_kind": "${gpu.memory.kind}",
    "stack_capacity": "${gpu.memory.stack_capacity}",
    "unused": "unused",
    "l2": "L2 cache · ${gpu.l2}",
}

SM_LABELS = {
    "schematic": "schematic",
    "one_sm": "one SM",
    "whole_die": "one of ${plural(gpu.sms, 'SM')}",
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
    "lane_rate": "multiply-add a cycle",
}
