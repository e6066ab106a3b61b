"""Freeform."""
