"""The SM's own memory, and the trips that it saves."""
