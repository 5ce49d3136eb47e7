"""A CPU's few fast cores against a GPU's many lanes."""
