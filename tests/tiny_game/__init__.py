"""Grit, a whole game in three small files. docs/architecture.md walks through it."""
