"""Performance"""
