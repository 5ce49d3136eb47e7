"""The computer around the GPU, and the time that a job spends crossing it."""
