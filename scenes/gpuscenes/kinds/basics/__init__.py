"""Why GPUs"""
