"""What more workers buy, and Amdahl's ceiling."""
