"""A matrix product as independent dot products."""
