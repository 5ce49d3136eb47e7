"""One kernel starves the lanes, and another leaves the pipe nearly empty."""
