"""One package for each game: its cog and its cards."""
