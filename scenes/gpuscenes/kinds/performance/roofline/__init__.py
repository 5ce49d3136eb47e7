"""The roofline: which limit a kernel meets first."""
