"""The frozen documents that all games share, and the table that they make."""
