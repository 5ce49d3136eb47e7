"""Openings and endings"""
