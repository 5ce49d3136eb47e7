"""Still things, and how to place them."""
