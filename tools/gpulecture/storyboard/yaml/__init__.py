"""Reads YAML into nodes that keep their lines."""
