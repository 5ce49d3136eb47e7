"""Why tiles rescue a matrix product, and what they cost."""
