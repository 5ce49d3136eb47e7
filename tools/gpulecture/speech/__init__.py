"""From caption text to spoken sentences and the time of every word."""

import os

# ONNX Runtime reports to Microsoft unless this is set before it is imported. Workers inherit it.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
