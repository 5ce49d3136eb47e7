"""Pictures for a launch that loops over the keys of an attention."""
