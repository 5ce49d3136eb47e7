"""FLOP and bytes tallied for the vector add, and for a growing matrix product."""
