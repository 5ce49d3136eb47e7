"""The route through the lecture."""
