"""More warps cover the wait for memory, and fill its pipe."""
