"""Astro Inferno's cards."""
