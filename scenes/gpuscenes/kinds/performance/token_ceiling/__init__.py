"""The most tokens a second that a memory allows."""
