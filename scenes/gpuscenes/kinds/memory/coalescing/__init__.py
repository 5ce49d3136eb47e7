"""What a warp pays for the addresses that it reads."""
