"""The chores that Triton takes over, and the choices that it leaves."""
