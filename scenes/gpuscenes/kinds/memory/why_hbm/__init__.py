"""What the lanes ask of memory, against what each kind of DRAM supplies."""
