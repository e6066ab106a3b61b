"""Astro Inferno."""
