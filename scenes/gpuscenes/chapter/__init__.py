"""Plays a chapter: finds its kind, runs its beats, checks its frames and draws its clips."""
