"""A campaign's way out to files, and back in."""
