"""Anima Prime's cards."""
