"""A loop as a tape of instructions, and the clock that drives it."""
