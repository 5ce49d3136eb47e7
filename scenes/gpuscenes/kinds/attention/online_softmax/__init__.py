"""Softmax over a row that arrives in pieces."""
