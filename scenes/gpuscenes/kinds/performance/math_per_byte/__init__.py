"""Bytes weighed against arithmetic, until the chip's balance point appears."""
