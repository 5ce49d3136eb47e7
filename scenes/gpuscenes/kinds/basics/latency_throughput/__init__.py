"""A car and a bus race to move a crowd."""
