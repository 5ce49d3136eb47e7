"""Turns a checked script into videos, captions and a manifest."""
