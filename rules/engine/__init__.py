"""What a move runs on: the `Play`, its events and records, and the hooks of a game."""
