"""From an interaction to a saved and delivered move."""
