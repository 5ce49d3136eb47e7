"""When a GPU does not help: launches, waits and copies."""
