"""What all games share. State is in this package; `moves` changes it."""
