"""Runs jobs on this machine's workers or a cluster's, and caches their results."""
