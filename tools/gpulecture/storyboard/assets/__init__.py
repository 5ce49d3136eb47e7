"""Reads the files that a storyboard names."""
