"""One thread, walking through the kernel."""
