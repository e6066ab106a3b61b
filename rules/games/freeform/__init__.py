"""Freeform: initiative, hit points and named numbers, for any game."""
