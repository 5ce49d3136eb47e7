"""Reads cards, their measurements and what-ifs."""
