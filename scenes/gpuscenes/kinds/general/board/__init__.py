"""A board of the creator's own items, laid out and animated for them."""
