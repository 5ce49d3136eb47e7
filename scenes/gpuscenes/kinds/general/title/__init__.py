"""A title card."""
