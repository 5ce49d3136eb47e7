"""What Hopper adds to an SM."""
