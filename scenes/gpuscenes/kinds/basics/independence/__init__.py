"""Dependency graphs, and their schedules."""
