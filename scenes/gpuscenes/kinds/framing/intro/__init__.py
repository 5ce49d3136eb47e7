"""The cold open: two jobs, one sum, and a chip full of lanes."""
