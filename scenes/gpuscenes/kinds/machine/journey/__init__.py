"""What the chapters that travel from the die to the parts of one SM have in common."""
