"""What each level holds, as true areas."""
