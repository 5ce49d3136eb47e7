"""Finds what is wrong with a lecture before it is rendered."""
