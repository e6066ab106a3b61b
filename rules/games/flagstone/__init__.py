"""Flagstone: Dreams of God, by R.A. Vaught."""
