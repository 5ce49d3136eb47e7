"""A cache at work, and the staircase of waits that caches make."""
