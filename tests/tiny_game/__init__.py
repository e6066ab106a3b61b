"""Grit, a whole game in three small files. docs/dev/architecture.md walks through it."""
