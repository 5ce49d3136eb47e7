"""Adding two lists, the lecture's running example."""
