"""What must hold at every table, whatever the game."""
