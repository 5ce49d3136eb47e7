"""DDR, GDDR and HBM: three ways to wire DRAM to a processor."""
