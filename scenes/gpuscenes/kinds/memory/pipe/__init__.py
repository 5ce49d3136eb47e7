"""Latency and bandwidth as the length and width of a pipe."""
