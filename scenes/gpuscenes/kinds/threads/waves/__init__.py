"""Blocks dealt onto the SMs: how many fit, and what a part-filled last wave costs."""
