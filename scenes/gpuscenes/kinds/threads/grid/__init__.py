"""The grid: a list, and then a picture, cut into blocks."""
