"""Reads a board's `items:`."""
