"""Pictures for a launch that multiplies two matrices."""
