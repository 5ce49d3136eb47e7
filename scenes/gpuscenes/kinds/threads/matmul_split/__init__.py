"""One layer's matrix product, shared out among the SMs."""
