"""Kinds that show a creator's own material."""
