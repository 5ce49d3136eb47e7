"""SRAM and DRAM: two ways to hold one bit."""
