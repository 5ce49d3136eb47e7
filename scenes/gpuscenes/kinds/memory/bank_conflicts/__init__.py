"""Bank conflicts in shared memory, and the padding that cures them."""
