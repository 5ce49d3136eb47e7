"""Renderers, cameras and encoders."""
