"""Threads"""
