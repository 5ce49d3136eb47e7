"""One kernel starves the lanes, and another queues in front of them."""
