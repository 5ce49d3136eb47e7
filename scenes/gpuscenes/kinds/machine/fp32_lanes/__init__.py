"""From one lane's multiply-add to the chip's FP32 peak."""
