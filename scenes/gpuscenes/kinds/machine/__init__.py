"""The machine"""
