"""The Triton vector add, line by line."""
