"""How a thread finds its position in the list, and the guard for those past the end."""
