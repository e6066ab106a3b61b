"""Flagstone's cards and panels."""
