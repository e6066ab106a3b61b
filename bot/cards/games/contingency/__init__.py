"""Contingency's cards."""
