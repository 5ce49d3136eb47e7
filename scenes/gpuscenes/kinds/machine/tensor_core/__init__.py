"""The tensor core against the lanes, and the number formats that it needs."""
