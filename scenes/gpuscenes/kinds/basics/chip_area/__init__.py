"""What a CPU and a GPU spend their silicon on."""
