"""The KV cache fills memory beside the weights."""
