"""Checks the frame rules from geometry alone, without drawing."""
