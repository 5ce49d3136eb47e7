"""What a Triton kernel did when it was traced, as plain data. `record.Trace` is the whole of it."""
