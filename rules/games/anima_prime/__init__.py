"""Anima Prime."""
