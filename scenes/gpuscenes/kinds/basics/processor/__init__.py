"""A tiny processor runs four instructions."""
