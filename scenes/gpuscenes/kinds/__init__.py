"""The packaged scene kinds, by topic."""
