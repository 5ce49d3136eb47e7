"""The warp: threads that share each instruction."""
