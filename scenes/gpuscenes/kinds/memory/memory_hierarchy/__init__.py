"""The levels of memory, and how long each takes to answer."""
