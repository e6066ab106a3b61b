"""Each game's cards, board lines and panel."""
