"""How attention's square outgrows the card's memory."""
