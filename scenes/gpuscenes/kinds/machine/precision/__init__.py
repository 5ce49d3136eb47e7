"""Number formats and quantisation."""
