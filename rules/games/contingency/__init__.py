"""Contingency."""
