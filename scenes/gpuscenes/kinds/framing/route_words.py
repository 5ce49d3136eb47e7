"""The names of the route's stops."""

TOPICS = {
    "why": "Why GPUs",
    "machine": "The machine",
    "threads": "Threads",
    "memory": "Memory",
    "limits": "Triton and the roofline",
    "attention": "FlashAttention",
}
STOP_LABELS = {**TOPICS, "schematic": "schematic"}
