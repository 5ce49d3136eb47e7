"""PCIe, from one pair of wires to the whole link."""
