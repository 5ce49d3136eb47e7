"""What attention computes: scores, softmax and the weighted sum."""
