"""The database: its tables, the one writer, and what readers ask."""
