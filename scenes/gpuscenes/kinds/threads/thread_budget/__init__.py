"""What a thread has to itself, and what it shares."""
