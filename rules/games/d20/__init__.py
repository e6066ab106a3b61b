"""Fights in 5e and Pathfinder 2e, on the tracker.

The rules are written once. All that differs is an `Edition`: see `fifth` and `pathfinder`.
"""
