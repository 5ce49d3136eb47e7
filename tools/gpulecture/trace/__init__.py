"""`gpulecture trace`. Only the worker process imports Triton or runs a kernel's file."""
