"""The software"""
